import TestSupport
import Testing
import TransitModel

@testable import TransitFeedIO

private func parse<Value>(_ text: String, _ parser: (Bytes) -> Value?) -> Value? {
    Array(text.utf8).withUnsafeBytes(parser)
}

struct ValueTests {
    @Test func everyTimeOfTwoDaysIsRead() {
        for seconds in stride(from: 0, to: 48 * 3600, by: 7) {
            let text = ServiceTime.text(seconds: seconds)
            #expect(parse(text, Times.seconds) == seconds)
            if seconds < 36_000 { #expect(parse(String(text.dropFirst()), Times.seconds) == seconds) }
        }
    }

    @Test(
        arguments: [
            ("05:49", 20_940), ("250:00:00", 900_000), ("99:59:59", 359_999), ("12:05:00 AM", 300), ("1:00 pm", 46_800),
            ("08:00:00.000", 28_800), ("08:60:00", nil), ("08:00:60", nil), ("8", nil), ("08-00-00", nil),
            ("-1:00:00", nil),
            ("08:00:00:00", nil), ("13:00 PM", nil), ("0é:00:0", nil), ("08:00:0a", nil), ("08:00:", nil), ("am", nil),
        ] as [(String, Int?)])
    func times(text: String, seconds: Int?) {
        #expect(parse(text, Times.seconds) == seconds)
    }

    @Test(
        arguments: [
            ("0.333333", 28_800), ("0,340278", 29_400), ("0.5", 43_200), ("0", 0), ("1", 86_400), ("6.94444E-04", 60),
            ("1.00694444444444", 87_000), ("2.340278", 202_200), ("8.30", nil), ("06.30", nil), ("-0.5", nil),
            ("46151.340278", nil), ("1900-01-01 00:10:00", 87_000), ("1/1/1900 12:10:00 AM", 87_000),
            ("1900-01-02T01:00:00", 176_400), ("1899-12-30 08:10:00", 29_400), ("31.12.1899 08:10", 29_400),
            ("2026-05-09 08:10:00", nil), ("1900-01-01", nil), ("8:10:00\u{202F}PM", 72_600),
            ("8:10\u{A0}a.m.", 29_400), ("8:100", nil), ("8:10:00.5", nil),
        ] as [(String, Int?)])
    func timesFromSpreadsheets(text: String, seconds: Int?) {
        #expect(parse(text, Times.seconds) == seconds)
    }

    @Test(
        arguments: [
            ("007", 7), ("TRUE", 1), ("False", 0), ("-3", -3), ("1.0", 1), ("1e3", 1000), ("1.5", nil), ("1,0", nil),
            ("x", nil),
            ("99999999999999999999", nil),
            ("-9223372036854775808", nil),
        ] as [(String, Int?)])
    func integers(text: String, number: Int?) {
        #expect(parse(text) { Numbers.integer($0, decimalComma: false) } == number)
    }

    @Test func aThousandsSeparatorIsNotTakenForAPoint() {
        #expect(parse("1.000") { Numbers.integer($0, decimalComma: true) } == nil)
        #expect(parse("1,0") { Numbers.integer($0, decimalComma: true) } == 1)
    }

    @Test(arguments: ["", ".", "-", "nan", "inf", "0x10", "1e999", "1.2.3", "1e", "--1", "1 2", "52,5"])
    func notNumbers(text: String) {
        #expect(parse(text) { Numbers.real($0, decimalComma: false) } == nil)
    }

    @Test func realsAreRoundedAsSwiftRoundsThem() {
        var random = SeededGenerator(seed: 1)
        for _ in 0..<5000 {
            let full =
                "\(Double.random(in: -180...180, using: &random) * [1, 1e-9, 1e20][Int.random(in: 0...2, using: &random)])"
            let text = full.contains("e") ? full : String(full.prefix(Int.random(in: 5...20, using: &random)))
            #expect(parse(text) { Numbers.real($0, decimalComma: false) } == Double(text))
            #expect(
                parse(String(text.map { $0 == "." ? "," : $0 })) { Numbers.real($0, decimalComma: true) }
                    == Double(text))
        }
    }

    @Test(
        arguments: [
            ("20260509", 20_260_509), ("2026-05-09", 20_260_509), ("2026/5/9", 20_260_509),
            ("2026-05-09 00:00:00", 20_260_509),
            ("20260509.0", 20_260_509), ("25.12.2026", 20_261_225), ("12/25/2026", 20_261_225),
            ("05/05/2026", 20_260_505), ("20,260,509", 20_260_509), ("20\u{A0}260\u{A0}509", 20_260_509),
            ("05/09/2026", nil), ("20260230", nil), ("46151", 20_260_509), ("73050", 20_991_231), ("050926", nil),
            ("260509", nil), ("2026", nil), ("12/25/26", nil), ("2026-05-09 08:00", nil),
        ] as [(String, Int?)])
    func datesThatNeedNoProof(text: String, date: Int?) {
        #expect(parse(text, WrittenDate.init)?.certain?.gtfs == date)
    }
}
