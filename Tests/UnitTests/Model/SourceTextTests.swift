import Testing
import TransitModel

struct SourceTextTests {
    @Test(arguments: [
        ("https://me:pw@a.test/f.zip?key=1&t#x", "https://***@a.test/f.zip?key=***&***"),
        ("s3://me:pw@bucket/f.zip", "s3://***@bucket/f.zip"),
        ("https://me:p/w?x@a.test/f.zip", "https://***@a.test/f.zip"),
        ("https://me:p@w@a.test:8080/f.zip", "https://***@a.test:8080/f.zip"),
        ("https://a.test/v1/0a1b2c3d4e5f6a7b8c9d/f.zip", "https://a.test/v1/***/f.zip"),
        ("https://a.test/f?QUJDMTIz0a1b2c3d4e5f==", "https://a.test/f?***"),
        ("https://a.test/7c9e6679-7425-40de-944b-e07fc1f90ae7/f.zip", "https://a.test/***/f.zip"),
        ("https://a.test/pk_qWeRtYuIoPaSdFgH/f.zip", "https://a.test/***/f.zip"),
        ("https://a.test/9aB3x7Qp2Lm8Zt4Vw.zip", "https://a.test/***"),
        ("a.test/f.zip?key=1", "a.test/f.zip?key=***"),
        ("me:pw@a.test/f.zip", "***@a.test/f.zip"),
    ])
    func hidesKeys(url: String, shown: String) {
        #expect(SourceText.hidingSecrets(in: url) == shown)
        #expect(SourceText.hidingSecrets(in: shown) == shown)
        let error = TransitError(.notFound, "cannot open '\(url)': it is gone", advice: "Check \(url).")
        #expect(error.description == "cannot open '\(shown)': it is gone\nCheck \(shown).")
    }

    @Test(arguments: [
        "/data/what?a=b.zip", "./what?a=b.zip", "feeds/0a1b2c3d4e5f6a7b8c9d/f.zip", "http://a.test:8080/@me/f.zip",
        "https://me:$TRANSIT_KEY@a.test/?key=${TRANSIT_KEY}", "https://a.test/v2/google_transit_2026-05-11.zip",
        "https://a.test/Donn%C3%A9es%20GTFS%20Ville.zip", "city:A=1@O=Main", "Main/1st#2",
    ])
    func leavesWhatHasNone(text: String) {
        #expect(SourceText.hidingSecrets(in: text) == text)
    }
}
