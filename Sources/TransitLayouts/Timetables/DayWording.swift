import TransitModel

/// Days and dates as a printed timetable words them.
enum DayWording {
    /// `Monday to Friday`, `Saturday and Sunday`, `Every day`.
    static func heading(of weekdays: [Int]) -> String {
        weekdays.count == 7 ? "Every day" : names(of: weekdays, suffix: "")
    }

    /// `9 May 2026`.
    static func text(of date: CivilDate) -> String {
        "\(date.day) \(Gregorian.monthNames[date.month - 1]) \(date.year)"
    }

    /// When a trip runs, among the dates of its table: `Fridays only`, `until 12 Jun, not 4 May`. Nil for all of them.
    static func note(for running: [CivilDate], among dates: [CivilDate]) -> String? {
        guard let first = running.first, let last = running.last, running.count < dates.count else { return nil }
        let all = dates.map(\.weekday).uniqued().sorted()
        let weekdays = running.map(\.weekday).uniqued().sorted()
        let possible = dates.filter { weekdays.contains($0.weekday) }
        let gaps = ranges(of: Set(possible.filter((first...last).contains)).subtracting(running), among: possible)
        let spells = ranges(of: Set(running), among: dates)
        var parts: [String] = []
        if weekdays.count < all.count {
            let others = all.filter { !weekdays.contains($0) }
            parts.append(
                others.count < weekdays.count
                    ? "not \(names(of: others, suffix: "s"))" : "\(names(of: weekdays, suffix: "s")) only")
        }
        if first != possible.first { parts.append("from \(shortText(of: first))") }
        if last != possible.last { parts.append("until \(shortText(of: last))") }
        guard spells.count >= parts.count + gaps.count, running.count > 1 || possible.count == 1 else {
            return "only \(spells.joined(separator: ", "))"
        }
        if !gaps.isEmpty { parts.append("not \(gaps.joined(separator: ", "))") }
        return parts.joined(separator: ", ")
    }

    /// `4 May`, `25 May–5 Jun`: one for each run of chosen dates that follow each other among `dates`.
    static func ranges(of chosen: Set<CivilDate>, among dates: [CivilDate]) -> [String] {
        dates.consecutiveGroups { chosen.contains($0) == chosen.contains($1) }.filter { chosen.contains($0[0]) }
            .map { group in
                let (first, last) = (group[0], group[group.count - 1])
                guard first != last else { return shortText(of: first) }
                return "\(first.month == last.month ? String(first.day) : shortText(of: first))–\(shortText(of: last))"
            }
    }

    private static func shortText(of date: CivilDate) -> String {
        "\(date.day) \(Gregorian.monthNames[date.month - 1].prefix(3))"
    }

    private static func names(of weekdays: [Int], suffix: String) -> String {
        let parts: [String] = weekdays.consecutiveGroups { $1 == $0 + 1 }.flatMap { group in
            let names = group.map { Gregorian.weekdayNames[$0] + suffix }
            return names.count > 2 ? ["\(names[0]) to \(names[names.count - 1])"] : names
        }
        return [parts.dropLast().joined(separator: ", "), parts.last ?? ""].filter { !$0.isEmpty }
            .joined(separator: " and ")
    }
}
