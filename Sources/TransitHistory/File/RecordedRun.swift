import TransitModel
import TransitQuery
import TransitStore

/// One service date of one feed.
package struct RecordedDay {
    let key: Int
    let feedKey: Int
    package let feed: String
    package let date: CivilDate
    package let zone: TimeZoneRules
    let edition: String
}

/// A stop as one edition of its feed had it.
package final class RecordedStop {
    let key: Int
    package let row: Stop
    /// Nil for that of the day.
    package let zone: TimeZoneRules?

    init(key: Int, row: Stop, zone: TimeZoneRules?) {
        self.key = key
        self.row = row
        self.zone = zone
    }
}

/// A route as one edition of its feed had it.
package final class RecordedRoute {
    let key: Int
    package let row: Route

    init(key: Int, row: Route) {
        self.key = key
        self.row = row
    }
}

/// What runs have in common at one of their positions.
package struct RecordedStopTime {
    package struct Traits: OptionSet, Sendable {
        package static let departure: Traits = Traits(rawValue: 1)
        package static let arrival: Traits = Traits(rawValue: 2)
        package static let timepoint: Traits = Traits(rawValue: 4)
        /// Of an added run that had only predictions. The first of them stand in for its scheduled times.
        package static let noTimetable: Traits = Traits(rawValue: 8)

        package let rawValue: Int

        package init(rawValue: Int) {
            self.rawValue = rawValue
        }
    }

    /// Nil in a row with no stop or no time, which is kept so that positions are those of the schedule's `Run`.
    package let stop: RecordedStop?
    package var sequence: Int
    package var traits: Traits
}

/// The stops of runs that share their route, direction and headsign.
package final class RecordedPattern {
    let key: Int
    package let route: RecordedRoute
    package let direction: Int?
    package let headsign: String?
    package let calls: [RecordedStopTime]

    init(key: Int, route: RecordedRoute, direction: Int?, headsign: String?, calls: [RecordedStopTime]) {
        self.key = key
        self.route = route
        self.direction = direction
        self.headsign = headsign
        self.calls = calls
    }
}

/// Scheduled times along a pattern, in seconds from a run's start.
package final class RecordedTiming {
    let key: Int
    package let pattern: RecordedPattern
    let calls: [CallSeconds]

    init(key: Int, pattern: RecordedPattern, calls: [CallSeconds]) {
        self.key = key
        self.pattern = pattern
        self.calls = calls
    }
}

/// One vehicle's way along a trip on one date: its timetable, and what was seen of it.
package struct RecordedRun {
    package enum Kind: Int {
        case listed, exactFrequency, headway, added
    }

    /// What follows from the messages about a run.
    struct News {
        var givenStart: Int?
        var vehicleID: String?
        var cancelledAt: Int?
        /// One for each call, or none where they are still packed.
        var observations: [Observation] = []
    }

    var key: Int = 0
    package let tripID: String
    package let tripShortName: String?
    package var kind: Kind
    package var startsAt: Int
    /// The same, from the service date's origin.
    package var startSeconds: Int
    var timing: RecordedTiming
    var news: News = News()

    package var pattern: RecordedPattern { timing.pattern }
    package var vehicleID: String? { news.vehicleID }
    package var observations: [Observation] { news.observations }

    /// How much later than its nominal start the vehicle of a headway trip was to set out.
    package var shift: Int { kind == .headway ? (news.givenStart ?? startSeconds) - startSeconds : 0 }

    package func scheduledArrival(at position: Int) -> Int {
        startsAt + timing.calls[position].arrival
    }

    package func scheduledDeparture(at position: Int) -> Int {
        startsAt + timing.calls[position].departure
    }
}
