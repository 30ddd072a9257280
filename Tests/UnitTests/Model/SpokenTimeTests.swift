import Testing
import TransitModel
import TransitQuery

/// Times as people say them: `tonight`, `1730` and `sep 30 5pm`.
struct SpokenTimeTests {
    /// What a moment means while Berlin's clocks show `now`.
    private func meaning(of moment: Moment, at now: String) throws -> String {
        let berlin = try #require(ZoneDatabase.zone(named: "Europe/Berlin"))
        func unixTime(_ moment: Moment, now: Int) throws -> Int {
            try moment.unixTime(now: now, zone: { berlin }, typical: { _ in try #require(CivilDate("2026-09-09")) })
        }
        let time = try unixTime(moment, now: unixTime(Moment(parsing: now), now: 0))
        return Timestamp(unixTime: time, in: berlin).shortText
    }

    @Test(arguments: [
        ("1730", "05-11 17:30"), ("930", "05-11 09:30"), ("0005", "05-11 00:05"), ("530pm", "05-11 17:30"),
        ("2026", "05-11 20:26"), ("tomorrow 0800", "05-12 08:00"), ("fri 5pm", "05-15 17:00"),
        ("1730 tomorrow", "05-12 17:30"), ("20260509T1730", "05-09 17:30"), ("20260509", "05-09 00:00"),
        ("sep 30 5pm", "09-30 17:00"), ("30 Sep 17:00", "09-30 17:00"), ("September 30", "09-30 00:00"),
        ("sept 3rd at 5:30pm", "09-03 17:30"), ("5pm on 30 sep", "09-30 17:00"), ("sep 30 1930", "09-30 19:30"),
        ("sep 30 at 2030", "09-30 20:30"), ("dec 30, 2026 8am", "12-30 08:00"), ("30 sep 2026 2030", "09-30 20:30"),
    ])
    func readsClocksAndMonths(text: String, expected: String) throws {
        #expect(try meaning(of: Moment(parsing: text), at: "2026-05-11 12:00") == "2026-\(expected)")
    }

    @Test(arguments: [
        ("jan 2", "2026-12-31", "2027-01-02"), ("dec 30", "2027-01-02", "2026-12-30"),
        ("may 10", "2026-05-11", "2026-05-10"), ("feb 29", "2027-01-01", "2028-02-29"),
    ])
    func aDateWithoutAYearIsTheNearest(text: String, now: String, expected: String) throws {
        #expect(try meaning(of: Moment(parsing: text), at: now) == "\(expected) 00:00")
    }

    @Test(arguments: [
        ("tonight", "12:00", "11 18:00"), ("tonight", "21:10", "11 21:10"), ("tonight", "00:30", "11 00:30"),
        ("tonight", "05:00", "11 18:00"), ("tonight 11pm", "12:00", "11 23:00"), ("11pm tonight", "00:30", "11 23:00"),
        ("tonight 1am", "22:00", "12 01:00"), ("tonight 1am", "00:30", "11 01:00"),
        ("tonight at 8", "12:00", "11 20:00"), ("tonight 10:30", "12:00", "11 22:30"),
        ("tonight 12:30", "12:00", "12 00:30"), ("tonight 0130", "12:00", "12 01:30"),
        ("tonight midnight", "12:00", "12 00:00"),
    ])
    func tonightLastsUntilFive(text: String, now: String, expected: String) throws {
        #expect(try meaning(of: Moment(parsing: text), at: "2026-05-11 \(now)") == "2026-05-\(expected)")
    }

    @Test func theSmallHoursFollowTheClocksWhenTheyChange() throws {
        #expect(try meaning(of: Moment(parsing: "tonight 4am"), at: "2026-03-28 22:00") == "2026-03-29 04:00")
    }

    @Test func toArriveTonightIsToArriveByMidnight() throws {
        let deadline = try Moment(parsing: "tonight").asDeadline
        #expect(try meaning(of: deadline, at: "2026-05-11 21:00") == "2026-05-12 00:00")
        #expect(try meaning(of: deadline, at: "2026-05-11 00:30") == "2026-05-11 05:00")
        #expect(try Moment(parsing: "tonight 9pm").asDeadline == Moment(parsing: "21:00"))
    }

    @Test func aMomentAskedEarlierKeepsItsDayPastMidnight() throws {
        let asked = try #require(Timestamp("2026-05-11T23:50:00+02:00")).unixTime
        let moment = try Moment(parsing: "23:55").asked(at: asked, plus: 1200)
        #expect(try meaning(of: moment, at: "2026-05-12 00:10") == "2026-05-12 00:15")
    }

    @Test(arguments: [
        ("8", "morning or evening"), ("tomorrow 8.30", "morning or evening"), ("sep 30 2030", "the year or 20:30"),
        ("2026 sep 30", "the year or 20:26"), ("9/10 5pm", "the month's name"), ("sep 31", "September has no day 31"),
        ("tonight 8am", "17:00 until 05:00"), ("tonight 08:30", "17:00 until 05:00"), ("2400", "is not a time"),
        ("1760", "is not a time"), ("17300", "is not a time"), ("sep", "is not a time"), ("sep 5pm", "is not a time"),
    ])
    func aRefusalNamesItsCause(text: String, cause: String) {
        let error = #expect(throws: TransitError.self) { try Moment(parsing: text) }
        #expect(error?.message.contains(cause) == true)
    }

    @Test func aServiceDateTakesAMonthsName() throws {
        #expect(try Day(parsing: "30 Sep 2030") == Day(parsing: "2030-09-30"))
    }
}
