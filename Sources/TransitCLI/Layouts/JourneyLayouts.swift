import TransitKit

extension Layout where Row == Journey {
    static var journeys: Layout {
        let legFields = Journey.Leg.fields
        let times: [Field<Journey>] =
            Field.time("departs_at") { $0.departsAt } + Field.time("arrives_at") { $0.arrivesAt }
        let rest: [Field<Journey>] = [
            Field("duration_seconds") { $0.durationSeconds },
            Field("transfers") { $0.transfers },
            Field("legs") { $0.legs.map { Datum($0, fields: legFields) } },
            Field("step_free") { $0.stepFree.rawValue },
        ]
        return Layout(
            fields: [Field("feed") { $0.feed }] + times + rest, geometry: { .lines($0.legs.map(\.path)) },
            view: { journeys, terminal in Array(journeys.map { $0.itinerary(on: terminal) }.joined(separator: [Line()]))
            }, summary: { $0.summary },
            map: MapStyle(
                title: "Journeys",
                color: .categories("Times") { MapCategory("\($0.departsAt.clockText) to \($0.arrivesAt.clockText)") }))
    }
}

extension Layout {
    /// The layout with OpenStreetMap's credit, if a map of the journeys draws its streets.
    func crediting(_ journeys: [Journey]) -> Layout {
        var layout = self
        if journeys.contains(where: \.followsStreets) { layout.map.credit = Streets.attribution }
        return layout
    }
}

extension Journey {
    var followsStreets: Bool { legs.contains { $0.walkKind == .streets } }
}

/// A leg as a row of its own.
struct NumberedLeg: Codable {
    /// Counts from 1.
    let journey: Int
    let leg: Journey.Leg

    static func all(in journeys: [Journey]) -> [NumberedLeg] {
        zip(1..., journeys).flatMap { number, journey in journey.legs.map { NumberedLeg(journey: number, leg: $0) } }
    }
}

extension Layout where Row == NumberedLeg {
    static func legs(on terminal: Terminal) -> Layout {
        let columns: [Column<NumberedLeg>] = [
            Column("Journey", fit: .whole) { $0.journey },
            Column("Leaves", fit: .whole) { $0.leg.departsAt.shortText },
            Column("Arrives", fit: .whole) {
                ($0.leg.ride?.isArrivalEstimated == true ? "~" : "") + $0.leg.arrivesAt.clockText
            },
            Column("Route") { row in
                row.leg.ride.map { Line.route($0.routeName, color: $0.routeColor, on: terminal) } ?? Line("walk", .dim)
            },
            Column("Towards", .ifFilled, fit: .dropped) { $0.leg.ride?.destination },
            Column("From") { $0.leg.from.label },
            Column("To") { $0.leg.to.label },
            Column("Book", .ifFilled, fit: .whole) { Line($0.leg.ride?.mustBeArranged == true ? "yes" : nil) },
            Column("Trip", .ifFilled, fit: .dropped) { Line($0.leg.ride?.tripID, .dim) },
        ]
        return Layout(
            fields: [Field("journey") { $0.journey }] + Journey.Leg.fields.map { $0.reading { $0.leg } },
            columns: columns, geometry: { .line($0.leg.path) }, map: MapStyle(title: "Journeys"))
    }
}

extension Journey.Ride {
    fileprivate var mustBeArranged: Bool {
        [pickupType ?? 0, dropOffType ?? 0].contains { (type: Int) in type == 2 || type == 3 }
    }
}

extension Journey.Leg {
    fileprivate static var fields: [Field<Self>] {
        let ends: [Field<Self>] = endFields("from") { $0.from } + endFields("to") { $0.to }
        let times: [Field<Self>] = Field.time("departs_at") { $0.departsAt } + Field.time("arrives_at") { $0.arrivesAt }
        let kind: [Field<Self>] = [Field("mode") { $0.mode }]
        let lengths: [Field<Self>] = [
            Field("duration_seconds") { $0.durationSeconds },
            Field("distance_m") { $0.distance },
        ]
        let walk: [Field<Self>] = [Field("walk_kind") { $0.walkKind?.rawValue }]
        let signs: [Field<Self>] = [
            Field("destination") { $0.ride?.destination },
            Field("from_track") { $0.ride?.fromTrack },
        ]
        let ride: [Field<Self>] = rideFields.map { $0.reading { $0.ride } }
        return kind + ends + times + lengths + ride + walk + signs
    }

    private static func endFields(_ side: String, _ end: @escaping (Self) -> Journey.Waypoint) -> [Field<Self>] {
        [
            Field("\(side)_feed") { end($0).stop?.feed },
            Field("\(side)_stop_id") { end($0).stop?.id },
            Field("\(side)_stop_name") { end($0).stop?.name },
            Field("\(side)_platform_code") { end($0).stop?.platformCode },
            Field("\(side)_lat") { end($0).coordinate?.latitude },
            Field("\(side)_lon") { end($0).coordinate?.longitude },
        ]
    }

    private static var rideFields: [Field<Journey.Ride>] {
        [
            Field("feed") { $0.feed },
            Field("route_id") { $0.routeID },
            Field("route_name") { $0.routeName },
            Field("route_color") { $0.routeColor },
            Field("trip_id") { $0.tripID },
            Field("trip_short_name") { $0.tripShortName },
            Field("headsign") { $0.headsign },
            Field("service_date") { $0.serviceDate },
            Field("timing") { $0.timing },
            Field("stop_count") { $0.stopsBetween.count + 1 },
            Field("stays_seated") { $0.staysSeated },
            Field("status") { $0.status.rawValue },
            Field("departure_delay_seconds") { $0.departureDelaySeconds },
            Field("arrival_delay_seconds") { $0.arrivalDelaySeconds },
            Field("arrival_estimated") { $0.isArrivalEstimated },
            Field("pickup_type") { $0.pickupType },
            Field("drop_off_type") { $0.dropOffType },
            Field("stops") { ride in ride.stops.map { $0.map { Datum($0, fields: stopFields) } } },
        ]
    }

    private static var stopFields: [Field<Journey.StopOnTheWay>] {
        let stop: [Field<Journey.StopOnTheWay>] = [
            Field("stop_id") { $0.stop.id },
            Field("stop_name") { $0.stop.name },
            Field("platform_code") { $0.stop.platformCode },
            Field("lat") { $0.stop.latitude },
            Field("lon") { $0.stop.longitude },
        ]
        return stop + Field.time("arrives_at") { $0.arrivesAt } + Field.time("departs_at") { $0.departsAt }
    }
}
