import TransitModel

/// The Unix times during which messages came for one feed, in order.
package struct RecordedPeriods {
    /// Messages no further apart than this belong to one period: the longest interval between polls, and a slow reply.
    static let longestGap: Int = 330

    let all: [Range<Int>]

    var end: Int { all.last?.upperBound ?? .min }

    package func contains(_ time: Int) -> Bool {
        period(around: time) != nil
    }

    func period(around time: Int) -> Range<Int>? {
        let index = all.partitionPoint { $0.upperBound > time }
        return index < all.count && all[index].lowerBound <= time ? all[index] : nil
    }
}

/// What is known of a departure. Later releases may add values.
public struct CallStatus: RawRepresentable, Sendable, Hashable, Codable, DatumConvertible {
    public let rawValue: String

    public init(rawValue: String) {
        self.rawValue = rawValue
    }

    /// The vehicle was seen to leave.
    public static let observed: CallStatus = CallStatus(rawValue: "observed")
    /// A message cancelled the trip before it got there.
    public static let cancelled: CallStatus = CallStatus(rawValue: "cancelled")
    /// A message said that the vehicle would pass the stop.
    public static let skipped: CallStatus = CallStatus(rawValue: "skipped")
    /// Nothing is known.
    public static let unobserved: CallStatus = CallStatus(rawValue: "unobserved")
}

/// A recorded run without the times that count for nothing: the one rule for what really ran.
package final class ObservedRun {
    /// A prediction this near holds even if the recording broke off before its time.
    private static let surestLead: Int = 120

    package let run: RecordedRun
    package let periods: RecordedPeriods
    /// The first position that a cancelled run did not get away from. For any other run it is past the last.
    package let cancelledFrom: Int

    init(_ recorded: consuming RecordedRun, recordedIn periods: RecordedPeriods) {
        var run = recorded
        let (cancelledAt, end) = (run.news.cancelledAt, periods.end)
        // Nearly every run lies within one period, which spares a search for each of millions of calls.
        let surely = periods.period(around: run.startsAt) ?? 0..<0
        var observations = run.news.observations
        run.news.observations = []
        for position in observations.indices {
            let call = observations[position]
            @inline(__always) func counts(_ passage: Observation.Passage?) -> Bool {
                guard let passage, !call.isSkipped, passage.time <= cancelledAt ?? .max else { return false }
                let lead = passage.basis == .prediction ? passage.time - (call.reportedAt ?? passage.time) : 0
                return lead <= 0 || surely.contains(passage.time) || lead <= Self.surestLead && passage.time < end
                    || periods.contains(passage.time)
            }
            if call.arrival != nil, !counts(call.arrival) { observations[position].arrival = nil }
            if call.departure != nil, !counts(call.departure) { observations[position].departure = nil }
        }
        run.news.observations = observations
        cancelledFrom =
            cancelledAt == nil ? .max : run.observations.lastIndex { $0.departure != nil }.map { $0 + 1 } ?? 0
        self.run = run
        self.periods = periods
    }

    /// The departure from a position, or at the last one the arrival.
    package func passage(at position: Int) -> Observation.Passage? {
        let call = run.observations[position]
        return position == run.observations.count - 1 ? call.arrival : call.departure
    }

    /// The scheduled time of that passage. Nil where an added run had no timetable.
    package func scheduledTime(at position: Int) -> Int? {
        guard !run.pattern.calls[position].traits.contains(.noTimetable) else { return nil }
        let isLast = position == run.observations.count - 1
        return isLast ? run.scheduledArrival(at: position) : run.scheduledDeparture(at: position)
    }

    /// A vehicle that keeps a headway was promised for no time, so its delay counts from its own start.
    package func delay(at position: Int) -> Int? {
        guard let passage = passage(at: position), let scheduled = scheduledTime(at: position) else { return nil }
        return passage.time - scheduled - run.shift
    }

    package func status(at position: Int) -> CallStatus {
        if passage(at: position) != nil { return .observed }
        if position >= cancelledFrom { return .cancelled }
        return run.observations[position].isSkipped ? .skipped : .unobserved
    }
}
