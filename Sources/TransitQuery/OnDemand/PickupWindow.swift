import TransitModel
import TransitStore

/// Hours in which riders can ask to be picked up, on the dates of one service.
struct PickupWindow {
    let pattern: Pattern
    let calendar: ServiceCalendar
    /// In seconds from the service date's origin.
    let seconds: ClosedRange<Int>
    let bookingRuleID: String?
}

extension Schedule {
    /// When each run of a pattern picks up at one of its calls. With a later call, only while it still serves that.
    func pickupWindows(at pickup: BookableCall, for dropOff: BookableCall? = nil) throws -> [PickupWindow] {
        let pattern = try patterns[pickup.patternKey]
        let calls = try patterns.calls(of: pattern)
        var windows: [PickupWindow] = []
        try tables.runs.forEachRun(of: pattern, where: { _ in true }) { timed in
            guard let service = timed.run.serviceKey else { return }
            let departure = timed.seconds(at: calls[pickup.position]).departure
            let hours = pickup.window ?? departure...departure
            let latest = dropOff.map { $0.window?.upperBound ?? timed.seconds(at: calls[$0.position]).arrival } ?? .max
            guard hours.lowerBound <= latest else { return }
            windows.append(
                PickupWindow(
                    pattern: pattern, calendar: try calendars[service],
                    seconds: hours.lowerBound...min(hours.upperBound, latest),
                    bookingRuleID: pickup.pickupRuleID ?? dropOff?.dropOffRuleID))
        }
        return windows
    }

    func bookingRule(of window: PickupWindow) throws -> BookingRule? {
        try window.bookingRuleID.flatMap { try tables.onDemand.bookingRule(withID: $0, in: window.pattern.key.feed) }
    }
}

extension [PickupWindow] {
    /// The hours of a service date, in order, with windows that touch made one.
    func spans(on date: CivilDate) -> [ClosedRange<Int>] {
        var spans: [ClosedRange<Int>] = []
        let running = filter { $0.calendar.runs(on: date) }.map(\.seconds)
        for span in running.ordered(by: { $0.lowerBound < $1.lowerBound }) {
            guard let last = spans.last, last.overlaps(span) else {
                spans.append(span)
                continue
            }
            spans[spans.count - 1] = last.lowerBound...Swift.max(last.upperBound, span.upperBound)
        }
        return spans
    }

    /// `05:30-12:00 and 14:00-24:00`, or of many spans, the first and last times. Empty where none runs.
    func hoursText(on date: CivilDate) -> String {
        func clock(_ seconds: Int) -> String {
            seconds == Gregorian.secondsPerDay ? "24:00" : Timestamp(unixTime: seconds, utcOffset: 0).clockText
        }
        let spans = spans(on: date)
        if spans.count > 3, let first = spans.first, let last = spans.last {
            return "at times from \(clock(first.lowerBound)) to \(clock(last.upperBound))"
        }
        return spans.map {
            $0.count == 1 ? "at \(clock($0.lowerBound))" : "\(clock($0.lowerBound))-\(clock($0.upperBound))"
        }.joined(separator: " and ")
    }
}

extension BookingRule? {
    /// How to book. The agency's own message stands in for a number and a URL, and with `inFull` follows them.
    func advice(inFull: Bool = false) -> String {
        guard let rule = self else { return "ask the agency how to book" }
        let ways = [rule.phoneNumber.map { "on \($0)" }, rule.url.map { "at \($0)" }].compactMap { $0 }
        guard !ways.isEmpty else { return "book\(rule.notice)" + (rule.message.map { ": \($0)" } ?? "") }
        let message = inFull ? rule.message.map { " (\($0))" } : nil
        return "book\(rule.notice) \(ways.joined(separator: " or "))\(message ?? "")"
    }
}

extension BookingRule {
    fileprivate var notice: String {
        if let leastDaysAhead, leastDaysAhead > 0 {
            let day = leastDaysAhead == 1 ? "the day before" : "\(leastDaysAhead) days ahead"
            return lastTime.map { " by \($0.prefix(5)) \(day)" } ?? " \(day)"
        }
        guard let leastMinutesAhead, leastMinutesAhead > 0 else { return "" }
        return " at least \(leastMinutesAhead) min ahead"
    }
}
