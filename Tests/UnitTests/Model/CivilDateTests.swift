import Testing
import TransitModel
import TransitSystem

struct CivilDateTests {
    @Test func agreesWithLibcFromYear1To9999() throws {
        for day in stride(from: CivilDate.dayNumbers.lowerBound, through: CivilDate.dayNumbers.upperBound, by: 367) {
            var (time, parts) = (day * 86_400, tm())
            gmtime_r(&time, &parts)
            let date = CivilDate(year: Int(parts.tm_year) + 1900, month: Int(parts.tm_mon) + 1, day: Int(parts.tm_mday))
            try #require(date?.dayNumber == day)
            try #require(date?.weekday == (Int(parts.tm_wday) + 6) % 7)
            try #require(CivilDate(gtfs: CivilDate(dayNumber: day).gtfs) == date)
        }
    }

    @Test(arguments: [
        "2023-02-29", "1900-02-29", "2026-13-01", "2026-04-31", "0000-01-01", "2026-0509", "2026-5-9", "",
    ])
    func refusesADayThatDoesNotExist(text: String) {
        #expect(CivilDate(text) == nil)
    }

    @Test func readsAndWritesText() {
        #expect(CivilDate("20000229")?.description == "2000-02-29")
        #expect(CivilDate(dayNumber: .min).description == "0001-01-01")
        #expect(CivilDate(dayNumber: .max).description == "9999-12-31")
        #expect(ServiceTime.text(seconds: 250 * 3600 + 61) == "250:01:01")
        #expect(ServiceTime.seconds(in: "25:10") == 90_600)
        #expect(ServiceTime.seconds(in: "8:60") == nil)
    }
}

struct ServiceCalendarTests {
    /// Day 4 is Monday 1970-01-05.
    @Test func keepsBothEndsAndObeysExceptions() {
        let calendar = ServiceCalendar(firstDay: 4, lastDay: 18, weekdays: 0b1, exceptions: [2 << 1 | 1, 11 << 1])
        #expect((0...30).filter(calendar.runs(on:)) == [2, 4, 18])
        #expect(calendar.firstRunningDay == 2)
        #expect(calendar.firstRunningDay(from: 5) == 18)
        #expect(calendar.lastRunningDay == 18)
    }

    @Test func findsItsEndsPastRemovedDays() {
        let calendar = ServiceCalendar(firstDay: 4, lastDay: 25, weekdays: 0b1, exceptions: [4 << 1, 25 << 1])
        #expect(calendar.firstRunningDay == 11)
        #expect(calendar.lastRunningDay == 18)
    }

    @Test func mayNeverRun() {
        let noWeekdays = ServiceCalendar(firstDay: .min, lastDay: .max, weekdays: 0, exceptions: [7 << 1])
        let backwards = ServiceCalendar(firstDay: 20, lastDay: 10, weekdays: 0x7F, exceptions: [])
        for calendar in [noWeekdays, backwards] {
            #expect(calendar.firstRunningDay == nil)
            #expect(calendar.lastRunningDay == nil)
        }
    }
}
