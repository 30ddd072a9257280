import TransitModel
import TransitStore

/// A departure takes its riders somewhere: to a later stop or zone where they may get off, or on into another trip.
package struct DepartureRule {
    /// The longest wait between two trips of a block through which riders stay seated.
    package static let longestWaitInBlock: Int = 30 * 60

    private let schedule: Schedule

    package init(_ schedule: Schedule) {
        self.schedule = schedule
    }

    package func departs(_ call: PatternStop, _ run: Run, on date: CivilDate) throws -> Bool {
        try call.canBoard && leadsSomewhere(call, run, on: date)
    }

    /// For a caller that decides for itself whether riders may get on.
    package func leadsSomewhere(_ call: PatternStop, _ run: Run, on date: CivilDate) throws -> Bool {
        try call.hasLaterExit || call.position < call.pattern.stopCount - 1 && continuesSeated(run.tripKey, on: date)
    }

    /// Whether riders may stay seated into another trip, by a rule of transfers.txt or by their block.
    func continuesSeated(_ trip: TripKey, on date: CivilDate) throws -> Bool {
        guard let timed = try schedule.runs.runs(ofTrip: trip).first else { return false }
        let rules = try schedule.seatedRules.value(for: timed.pattern.key) {
            try schedule.tables.transfers.seatedRules(.from, pattern: timed.pattern.key)
        }[trip, default: []]
        // A night train may continue as a trip of the next service date.
        for date in [date, date.adding(days: 1)] {
            for rule in rules where rule.isAllowed {
                let runs = try schedule.runs.runs(ofTrip: rule.otherTrip)
                if try runs.contains(where: { try schedule.calendars.operates($0.run, on: date) }) { return true }
            }
        }
        guard let next = try nextInBlock(after: timed, on: date) else { return false }
        return !rules.contains { !$0.isAllowed && $0.otherTrip == next }
    }

    /// The first trip of the same block that starts soon after a trip ends, from the stop or station where it ends.
    private func nextInBlock(after timed: TimedRun, on date: CivilDate) throws -> TripKey? {
        let trip = timed.run.tripKey
        guard let block = try schedule.trips.blockID(of: trip),
            let end = try schedule.patterns.calls(of: timed.pattern).last(where: \.isTimed), let endKey = end.stopKey
        else { return nil }
        let arrival = timed.seconds(at: end).arrival
        var followers: [(departure: Int, trip: TripKey)] = []
        for stop in try schedule.stops.withPlatforms([schedule.stops.station(of: schedule.stops[endKey])]) {
            for start in try schedule.patterns.calls(atStop: stop.key) where start.position == 0 {
                try schedule.tables.runs.forEachRun(
                    through: start, within: arrival..<arrival + Self.longestWaitInBlock + 1, byArrival: false,
                    direction: nil, on: date
                ) { run, seconds in
                    if try schedule.calendars.operates(run, on: date) {
                        followers.append((seconds.departure, run.tripKey))
                    }
                }
            }
        }
        return try followers.sorted { $0.departure < $1.departure }
            .first { try $0.trip != trip && schedule.trips.blockID(of: $0.trip) == block }?.trip
    }
}
