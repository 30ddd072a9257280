import TransitModel

/// The days on which services run.
enum CalendarRules {
    private static let calendars: [GTFSFile] = [.calendar, .calendarDates]

    static let all: [Rule] = [
        Code.warning(
            "service_has_no_active_day_of_the_week",
            "A calendar row has no weekday set. Set one, or keep the service in calendar_dates.txt alone."
        ).onFeed(needs: [.calendar]) { feed, found in
            for row in feed[.calendar] where WrittenServices.weekdayFields.allSatisfy({ row.int($0) == 0 }) {
                found.add(row, .serviceId)
            }
        },
        Code.warning(
            "expired_calendar", "A service's last day has passed. Delete it and its trips, or extend it."
        ).onFeed(needs: calendars) { feed, found in
            let services = feed.services.all.filter { $0.span != nil }
            let expired = services.filter { $0.span.map { $0.upperBound < feed.date } == true }
            // A feed that only lists dates is expected to have past ones, as long as it has others.
            let hasOnlyPastDates = feed[.calendar].isEmpty && expired.count == services.count
            for service in expired where service.isInCalendar || hasOnlyPastDates { found.add(service.row, .serviceId) }
        },
        Code.info(
            "big_gap_in_service", "A service rests for two weeks or more. Check that no dates are missing."
        ).onFeed(needs: calendars) { feed, found in
            for service in feed.services.all where service.isInCalendar {
                for (before, after) in service.calendar.gaps(longerThan: 13) {
                    let days: Int = after.dayNumber - before.dayNumber - 1
                    found.add(
                        at: service.row.spot(.serviceId),
                        [
                            "serviceId": feed.texts[service.id], "gapStartDate": before.description,
                            "gapEndDate": after.description, "gapDurationDays": days,
                        ])
                }
            }
        },
        Code.info(
            "service_extends_far_in_the_future",
            "A service runs for over two more years. End it where its timetable is still certain."
        ).onFeed(needs: calendars) { feed, found in
            for service in feed.services.all where service.isInCalendar {
                guard let end = service.span?.upperBound, end > feed.date.adding(days: 730) else { continue }
                found.add(
                    at: service.row.spot(.serviceId),
                    ["serviceId": feed.texts[service.id], "serviceWindowEndDate": end.description])
            }
        },
        Code.warning(
            "trip_coverage_not_active_for_next7_days",
            "The days on which most trips run do not cover the coming week. Publish the current timetable."
        ).onFeed(needs: calendars + [.trips, .frequencies]) { feed, found in
            guard let busy = busyPeriod(of: feed),
                busy.lowerBound > feed.date || busy.upperBound < feed.date.adding(days: 7)
            else { return }
            found.add(
                at: Spot(value: "\(busy.lowerBound) to \(busy.upperBound)"),
                [
                    "currentDate": feed.date.gtfsText, "serviceWindowStartDate": busy.lowerBound.gtfsText,
                    "serviceWindowEndDate": busy.upperBound.gtfsText,
                ])
        },
    ]

    /// From the first to the last day with three quarters of a full day's runs. A full day is the one that a tenth of
    /// all days outdo, or 30 if those are fewer, so that a festival does not set the standard.
    private static func busyPeriod(of feed: WrittenFeed) -> ClosedRange<CivilDate>? {
        guard let window = feed.services.window else { return nil }
        let runs = runsByDay(of: feed, in: window.lowerBound.dayNumber...window.upperBound.dayNumber)
        let sorted = runs.filter { $0 > 0 }.sorted()
        guard !sorted.isEmpty else { return nil }
        let fullDay = sorted[max(sorted.count * 9 / 10, sorted.count - 30)]
        let least = max(1, fullDay * 3 / 4)
        guard let first = runs.firstIndex(where: { $0 >= least }), let last = runs.lastIndex(where: { $0 >= least })
        else { return nil }
        return window.lowerBound.adding(days: first)...window.lowerBound.adding(days: last)
    }

    private static func runsByDay(of feed: WrittenFeed, in days: ClosedRange<Int>) -> [Int] {
        let (trips, frequencies) = (feed[.trips].index(by: .serviceId), feed[.frequencies].index(by: .tripId))
        // Each day first holds how its count differs from that of a week before, so that no range has to be walked.
        var runs = [Int](repeating: 0, count: days.count + 7)
        func add(_ count: Int, weeklyFrom first: Int, through last: Int) {
            runs[first - days.lowerBound] += count
            runs[first + (last - first) / 7 * 7 + 7 - days.lowerBound] -= count
        }
        for service in feed.services.all where service.hasTrips {
            let count = trips[service.id].reduce(0) {
                $0 + max(1, frequencies[$1.text(.tripId)].map(runCount).reduce(0, +))
            }
            let calendar = service.calendar
            let (first, last) = (max(calendar.firstDay, days.lowerBound), min(calendar.lastDay, days.upperBound))
            for day in first..<first + 7 where day <= last && calendar.runsRegularly(on: day) {
                add(count, weeklyFrom: day, through: last)
            }
            for day in calendar.exceptionDays where days.contains(day) {
                let runs = calendar.runs(on: day)
                if runs != calendar.runsRegularly(on: day) { add(runs ? count : -count, weeklyFrom: day, through: day) }
            }
        }
        for index in 7..<runs.count { runs[index] += runs[index - 7] }
        return runs
    }

    private static func runCount(of frequency: WrittenRow) -> Int {
        let seconds = (frequency.int(.endTime) ?? 0) - (frequency.int(.startTime) ?? 0)
        return 1 + max(0, seconds - 1) / (frequency.int(.headwaySecs) ?? 1)
    }
}
