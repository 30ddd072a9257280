import Testing
import TransitModel
import TransitStore

struct NameFoldingTests {
    @Test(arguments: [
        ("Times Sq - 42 St", "times sq 42 st"), ("U Görlitzer Straße", "u gorlitzer strasse"), ("Go\u{308}r", "gor"),
        ("Łódź", "lodz"), ("Ærøskøbing", "aeroskobing"), ("İSTANBUL Kadıköy", "istanbul kadikoy"),
        ("O'Hare O’Hare O´Hare", "ohare ohare ohare"), ("ＪＲ　ｶﾞｰﾃﾞﾝ", "jr ガーデン"), ("ΟΔΌΣ οδός", "οδοσ οδοσ"),
        ("दिल्ली", "दिल्ली"), ("مَكَّة", "مكة"), ("Haupt\u{AD}bahnhof", "hauptbahnhof"), ("\"a\" OR b* (c)", "a or b c"),
        ("' – 🚌", ""),
    ])
    func folds(name: String, expected: String) {
        #expect(Array(NameFolding.words(in: name).joined(separator: " ").utf8) == Array(expected.utf8))
    }

    @Test func indexesWhereAMatchMayBegin() {
        #expect(NameFolding.indexTerms(for: "JR岡山駅2") == "jr岡山駅2 岡山駅2 山駅2 駅2 2")
        #expect(NameFolding.indexTerms(for: "Place de l'Opéra") == "place de lopera opera")
        #expect(NameFolding.indexTerms(for: "St Mary's") == "st marys")
    }

    @Test func aVeryLongNameAddsABoundedAmount() {
        let name = String(repeating: "駅", count: 10_000)
        #expect(NameFolding.indexTerms(for: name).count < 2 * name.count)
    }
}
