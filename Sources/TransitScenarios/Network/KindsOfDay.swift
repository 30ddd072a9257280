import TransitModel

/// Sorts all dates by what some calendars run on them, without listing the dates, since a feed may run for centuries.
struct KindsOfDay<Kind: Hashable> {
    /// The dates of one kind.
    struct Group {
        let kind: Kind
        /// They have no date in common. Never empty.
        var calendars: [ServiceCalendar] = []
        /// The index of a given calendar that runs on just these dates, if one does.
        var sameAs: Int?
    }

    /// Weeks that are alike.
    private struct Period {
        var days: ClosedRange<Int>
        let weekdays: Int
    }

    private(set) var groups: [Group] = []

    /// `kind` gets the indexes of the calendars that run on a date, of which there is at least one. Nil is no kind.
    init(among calendars: [ServiceCalendar], kind: ([Int]) throws -> Kind?) rethrows {
        var (kinds, numbers): ([Kind], [Kind: Int]) = ([], [:])
        var known: [[Int]: Int?] = [[]: nil]
        func number(where runs: (ServiceCalendar) -> Bool) throws -> Int? {
            let running = calendars.indices.filter { runs(calendars[$0]) }
            if let number = known[running] { return number }
            let number = try kind(running).map { found in
                if numbers[found] == nil {
                    numbers[found] = kinds.count
                    kinds.append(found)
                }
                return numbers[found, default: 0]
            }
            known[running] = .some(number)
            return number
        }

        var periods: [Int: [Period]] = [:]
        let edges = Set(calendars.filter { $0.weekdays != 0 }.flatMap { [$0.firstDay, $0.lastDay + 1] }).sorted()
        for (start, end) in zip(edges, edges.dropFirst()) {
            var weekdays: [Int: Int] = [:]
            for bit in (0..<7).map({ 1 << $0 }) {
                let found = try number { $0.firstDay <= start && start <= $0.lastDay && $0.weekdays & bit != 0 }
                if let found { weekdays[found, default: 0] |= bit }
            }
            for (number, weekdays) in weekdays {
                var period = Period(days: start...end - 1, weekdays: weekdays)
                if let last = periods[number]?.last, last.weekdays == weekdays, last.days.upperBound + 1 == start {
                    period.days = last.days.lowerBound...end - 1
                    periods[number]?.removeLast()
                }
                periods[number, default: []].append(period)
            }
        }

        var (added, removed): ([Int: [Int]], [Int: [Int]]) = ([:], [:])
        for day in Set(calendars.flatMap(\.exceptionDays)).sorted() {
            let (usual, actual) = try (number { $0.runsRegularly(on: day) }, number { $0.runs(on: day) })
            guard usual != actual else { continue }
            if let usual { removed[usual, default: []].append(day) }
            if let actual { added[actual, default: []].append(day) }
        }

        for (number, kind) in kinds.enumerated() {
            var group = Group(kind: kind)
            for (index, period) in (periods[number] ?? [Period(days: 0...0, weekdays: 0)]).enumerated() {
                let exceptions =
                    removed[number, default: []].filter(period.days.contains).map { Int32($0 << 1) }
                    + (index == 0 ? added[number, default: []] : []).map { Int32($0 << 1 | 1) }
                let calendar = ServiceCalendar(
                    firstDay: period.days.lowerBound, lastDay: period.days.upperBound, weekdays: period.weekdays,
                    exceptions: exceptions.sorted())
                if calendar.firstRunningDay != nil { group.calendars.append(calendar) }
            }
            group.sameAs = calendars.indices.first { index in known.allSatisfy { $0.contains(index) == ($1 == number) }
            }
            if !group.calendars.isEmpty { groups.append(group) }
        }
    }
}

extension ServiceCalendar {
    func keeping(weekdays kept: Int) -> ServiceCalendar {
        ServiceCalendar(
            firstDay: firstDay, lastDay: lastDay, weekdays: weekdays & kept,
            exceptions: exceptions.filter { kept >> CivilDate(dayNumber: Int($0 >> 1)).weekday & 1 == 1 })
    }

    /// Each of its dates, some days later.
    func moved(byDays days: Int) -> ServiceCalendar {
        let turn = (days % 7 + 7) % 7
        return ServiceCalendar(
            firstDay: firstDay + days, lastDay: lastDay + days, weekdays: weekdays << turn | weekdays >> (7 - turn),
            exceptions: exceptions.map { $0 + Int32(days << 1) })
    }

    func sharesADate(with other: ServiceCalendar) -> Bool {
        !KindsOfDay(among: [self, other]) { $0.count == 2 ? true : nil }.groups.isEmpty
    }
}
