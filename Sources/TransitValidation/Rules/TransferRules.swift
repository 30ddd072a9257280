import TransitModel

/// transfers.txt.
enum TransferRules {
    static let all: [Rule] = stops + trips + distances

    /// The fields for the vehicle that a rider leaves, or for the one that they board.
    private struct End {
        static let both: [End] = [
            End(stop: .fromStopId, trip: .fromTripId, route: .fromRouteId),
            End(stop: .toStopId, trip: .toTripId, route: .toRouteId),
        ]

        let stop: FieldName
        let trip: FieldName
        let route: FieldName
    }

    private static func endRule(
        _ code: Code, needs files: [GTFSFile], check: @escaping @Sendable (WrittenRow, End, WrittenFeed, Tally) -> Void
    ) -> Rule {
        code.onFeed(needs: [.transfers] + files) { feed, found in
            for row in feed[.transfers] {
                for end in End.both { check(row, end, feed, found) }
            }
        }
    }

    private static let stops: [Rule] = [
        endRule(.missingRequiredField, needs: []) { row, end, _, found in
            if row.has(.transferType) { row.require(row.isBetweenTrips ? end.trip : end.stop, reportingTo: found) }
        },
        endRule(
            .error(
                "transfer_with_invalid_stop_location_type",
                "A transfer names the wrong kind of place. Name a stop, or a station unless riders stay seated."),
            needs: [.stops]
        ) { row, end, feed, found in
            guard let stop = feed.stops.first(row.text(end.stop)), stop.locationType != .stop,
                stop.locationType != .station || row.isBetweenTrips
            else { return }
            found.add(
                at: feed.spot(row, stop: end.stop),
                [
                    "csvRowNumber": row.line, "stopIdFieldName": end.stop.name, "stopId": row.string(end.stop),
                    "locationTypeValue": stop.int(.locationType),
                    "locationTypeName": LocationType.name(stop.locationType),
                ])
        },
    ]

    private static let trips: [Rule] = [
        endRule(
            .error(
                "transfer_with_invalid_trip_and_route",
                "A transfer names a trip and a route that is not the trip's. Correct one, or leave the route blank."),
            needs: [.trips, .stopTimes, .stops]
        ) { row, end, feed, found in
            guard let trip = feed.trips.first(row.text(end.trip)), let route = row.text(end.route),
                route != trip.text(.routeId)
            else { return }
            found.add(
                at: row.spot(end.route),
                [
                    "csvRowNumber": row.line, "tripFieldName": end.trip.name, "tripId": row.string(end.trip),
                    "routeFieldName": end.route.name, "routeId": feed.texts[route],
                    "expectedRouteId": trip.string(.routeId),
                ])
        },
        endRule(
            .error(
                "transfer_with_invalid_trip_and_stop",
                "A transfer names a trip and a stop at which it does not call. Correct one of them."),
            needs: [.trips, .stopTimes, .stops]
        ) { row, end, feed, found in
            guard feed.trips.contains(row.text(end.trip)), let stop = feed.stops.first(row.text(end.stop)) else {
                return
            }
            let places =
                stop.locationType == .station
                ? feed.childrenOfStops[stop.text(.stopId)] : stop.locationType == .stop ? [stop] : []
            let ids = places.map { $0.text(.stopId) }
            guard feed.timetable[row.text(end.trip)]?.contains(where: { ids.contains($0.stop) }) != true else { return }
            found.add(
                at: feed.spot(row, stop: end.stop),
                [
                    "csvRowNumber": row.line, "tripFieldName": end.trip.name, "tripId": row.string(end.trip),
                    "stopFieldName": end.stop.name, "stopId": row.string(end.stop),
                ])
        },
        endRule(
            .warning(
                "transfer_with_suspicious_mid_trip_in_seat",
                "Riders stay seated in the middle of a trip. Name the first trip's last stop and the second's first."),
            needs: [.stopTimes, .stops]
        ) { row, end, feed, found in
            let stop = row.text(end.stop)
            guard row.isBetweenTrips, feed.stops.contains(stop), let trip = feed.timetable[row.text(end.trip)],
                trip.contains(where: { $0.stop == stop }),
                (end.stop == .fromStopId ? trip.last : trip.first)?.stop != stop
            else { return }
            found.add(
                at: feed.spot(row, stop: end.stop),
                [
                    "csvRowNumber": row.line, "tripIdFieldName": end.trip.name, "tripId": row.string(end.trip),
                    "stopIdFieldName": end.stop.name, "stopId": row.string(end.stop),
                ])
        },
        Code.warning(
            "inconsistent_route_type_for_in_seat_transfer",
            "Riders stay seated from one kind of vehicle to another. Check the routes, or transfer_type."
        ).onFeed(needs: [.transfers, .routes]) { feed, found in
            for row in feed[.transfers] where row.int(.transferType) == 4 {
                guard let from = feed.routes.first(row.text(.fromRouteId)),
                    let to = feed.routes.first(row.text(.toRouteId)),
                    from.routeType != to.routeType
                else { continue }
                found.add(
                    row, .toRouteId, .fromRouteId,
                    plus: [
                        "fromRouteType": RouteType.name(from.routeType), "toRouteType": RouteType.name(to.routeType),
                    ])
            }
        },
    ]

    private static let distances: [Rule] = [
        distanceRule(
            .info("transfer_distance_above_2_km", "A transfer is over 2 km long. Check its stops."), above: 2, upTo: 10),
        distanceRule(
            .warning(
                "transfer_distance_too_large", "A transfer is over 10 km long. Check its stops and their positions."),
            above: 10, upTo: .infinity),
    ]

    private static func distanceRule(_ code: Code, above least: Double, upTo most: Double) -> Rule {
        code.onFeed(needs: [.transfers, .stops]) { feed, found in
            for row in feed[.transfers] {
                guard let from = feed.position(ofStop: row.text(.fromStopId)),
                    let to = feed.position(ofStop: row.text(.toStopId))
                else { continue }
                let kilometres = from.distance(to: to) / 1000
                guard kilometres > least, kilometres <= most else { continue }
                found.add(
                    at: feed.spot(row, stop: .toStopId),
                    [
                        "csvRowNumber": row.line, "fromStopId": row.string(.fromStopId),
                        "toStopId": row.string(.toStopId), "distanceKm": kilometres,
                    ])
            }
        }
    }
}

extension WrittenRow {
    /// Types 4 and 5 say whether riders may stay seated as one trip becomes another.
    fileprivate var isBetweenTrips: Bool { int(.transferType) == 4 || int(.transferType) == 5 }
}
