import TransitModel
import TransitStore

/// Names one scheduled run on one service date.
package struct RunID: Hashable, Sendable {
    package let stored: StoredRun
    package let patternKey: PatternKey
    package let date: CivilDate

    package init(_ stored: StoredRun, along patternKey: PatternKey, on date: CivilDate) {
        self.stored = stored
        self.patternKey = patternKey
        self.date = date
    }

    package var tripKey: TripKey { stored.tripKey }
}

/// One vehicle's way from its first stop to its last on one service date: as scheduled, changed or added.
package struct Run: Sendable {
    package enum State: Sendable {
        case running
        /// Boards still list it, to say so.
        case cancelled
        /// Nothing lists it.
        case withdrawn
    }

    /// Nil for a run that the schedule does not have.
    package var id: RunID?
    package var trip: TripDescription
    package let feed: StoredFeed
    package let day: ServiceDay
    /// In order, and never empty. A call's place here is its position.
    package var calls: [Call]
    package var state: State = .running
    /// Its vehicle's, numbered as in trips.txt. Nil where that of the stored trip stands.
    package var wheelchairAccessible: Int?
    /// For an added run: the timetable of its day had it, and only the stored schedule does not.
    package var wasPlanned: Bool = false

    package init(id: RunID? = nil, trip: TripDescription, feed: StoredFeed, day: ServiceDay, calls: [Call]) {
        self.id = id
        self.trip = trip
        self.feed = feed
        self.day = day
        self.calls = calls
    }

    package var isAdded: Bool { id == nil }
    /// Whether riders would call it added.
    package var isExtra: Bool { isAdded && !wasPlanned }

    /// The first departure, in seconds from the day's origin. Nil where no call is timed.
    package var startSeconds: Int? { calls.first { $0.isTimed }.map { $0.departure.scheduled - day.origin } }
}

/// What every row of a run says of its trip.
package struct TripDescription: Sendable {
    package var id: String
    package var routeID: String?
    /// Nil where the feed has no route with that id.
    package var route: StoredRoute?
    package var shortName: String?
    package var direction: Int?
    package var headsign: String?
    /// The stored trip that it is, copies or replaces.
    package let stored: StoredTrip?

    package init(id: String, like stored: StoredTrip?, route: StoredRoute?) {
        self.id = id
        self.stored = stored
        self.route = route
        routeID = stored?.routeID
        shortName = stored?.shortName
        direction = stored?.direction
        headsign = stored?.headsign
    }
}
