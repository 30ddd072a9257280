import TransitModel
import TransitStore

/// What every row of one trip says of it, whether the schedule has the trip or a realtime message adds it.
package struct TripDescription: Sendable {
    package var id: String
    package var routeID: String?
    /// Nil where the feed has no route with that id.
    package var route: StoredRoute?
    package var shortName: String?
    package var direction: Int?
    package var headsign: String?

    package init(id: String, routeID: String?, route: StoredRoute?, shortName: String?, direction: Int?) {
        self.id = id
        self.routeID = routeID
        self.route = route
        self.shortName = shortName
        self.direction = direction
    }

    package init(_ trip: StoredTrip, on pattern: Pattern) {
        self.init(
            id: trip.id, routeID: trip.routeID, route: pattern.route, shortName: trip.shortName,
            direction: trip.direction)
        headsign = trip.headsign
    }
}

/// What a row says of one vehicle at one stop.
package struct Visit: Sendable {
    /// Nil in a flex row.
    package var stopKey: StopKey?
    package var sequence: Int
    package var headsign: String?
    package var destination: String?
    package var track: String?
    package var pickupType: Int
    package var dropOffType: Int
    /// Nil where the call is not timed.
    package var seconds: CallSeconds?
    package var timing: TimingKind

    package init(
        stopKey: StopKey?, sequence: Int, headsign: String?, pickupType: Int, dropOffType: Int, seconds: CallSeconds?,
        timing: TimingKind
    ) {
        self.stopKey = stopKey
        self.sequence = sequence
        self.headsign = headsign
        destination = headsign
        self.pickupType = pickupType
        self.dropOffType = dropOffType
        self.seconds = seconds
        self.timing = timing
    }
}
