import TransitModel

/// Trips that are faster than their kind of vehicle.
enum SpeedRules {
    static let all: [Rule] = [
        rule(
            .warning(
                "fast_travel_between_consecutive_stops",
                "A trip is too fast from one stop to the next. Check its times and the stops' positions."),
            finding: fastHops),
        rule(
            .warning(
                "fast_travel_between_far_stops",
                "A trip is too fast over more than 10 km. Check its times and the stops' positions."),
            finding: firstFastStretch),
    ]

    /// A part of a trip, between two of its stop times.
    private struct TripPart {
        let start: Int
        let end: Int
        let kilometres: Double
        /// In km/h.
        let speed: Double

        /// Nil unless both times are there.
        init?(of trip: WrittenTrip, from start: Int, to end: Int, kilometres: Double) {
            guard let departure = trip[start].departure, let arrival = trip[end].arrival else { return nil }
            // Times in whole minutes may each be half a minute out.
            let slack = departure % 60 == 0 && arrival % 60 == 0 ? 60 : 0
            let seconds = arrival > departure ? arrival - departure + slack : 60
            (self.start, self.end, self.kilometres) = (start, end, kilometres)
            speed = kilometres * 3600 / Double(seconds)
        }
    }

    /// Where a pattern's stops are.
    private struct StopPlaces {
        let positions: [Coordinate?]
        /// For each stop, kilometres from the first, by way of those that have a position.
        var kilometres: [Double] = []

        init(of trip: WrittenTrip, in feed: WrittenFeed) {
            positions = trip.map { feed.position(ofStop: $0.stop) }
            var (last, sum): (Coordinate?, Double) = (nil, 0)
            for position in positions {
                if let last, let position { sum += last.distance(to: position) / 1000 }
                last = position ?? last
                kilometres.append(sum)
            }
        }
    }

    private struct Likeness: Hashable {
        let pattern: Int32
        let timing: Int32
        let secondOfStart: Int32
        let type: RouteType?
    }

    private static let farKilometres: Double = 10

    /// In km/h.
    private static func topSpeed(of type: RouteType?) -> Double {
        switch type {
        case .cableTram: 30
        case .aerialLift, .funicular: 50
        case .ferry: 80
        case .tram: 100
        case .subway, .monorail, .bus, .trolleybus: 150
        case .rail: 500
        case nil: 200
        }
    }

    private static func rule(
        _ code: Code, finding fastLegs: @escaping @Sendable (WrittenTrip, StopPlaces, _ limit: Double) -> [TripPart]
    ) -> Rule {
        code.onFeed(needs: [.stopTimes, .trips, .routes, .stops]) { feed, found in
            func likeness(_ trip: WrittenTrip.Entry) -> Likeness? {
                feed.route(ofTrip: trip.id).map {
                    Likeness(
                        pattern: trip.pattern, timing: trip.timing, secondOfStart: trip.start % 60, type: $0.routeType)
                }
            }
            var courses: [Int32: StopPlaces] = [:]
            try feed.checkTrips(found, oncePer: likeness) { trip in
                guard let row = feed.trips.first(trip.id) else { return }
                let course = courses[trip.entry.pattern] ?? StopPlaces(of: trip, in: feed)
                courses[trip.entry.pattern] = course
                for leg in fastLegs(trip, course, topSpeed(of: feed.route(ofTrip: trip.id)?.routeType)) {
                    let (start, end) = (trip[leg.start], trip[leg.end])
                    found.add(
                        at: feed.spot(end, .arrivalTime),
                        [
                            "tripCsvRowNumber": row.line, "tripId": feed.texts[trip.id],
                            "routeId": row.string(.routeId),
                            "speedKph": leg.speed, "distanceKm": leg.kilometres,
                            "csvRowNumber1": start.line, "stopSequence1": start.sequence,
                            "stopId1": feed.texts[start.stop],
                            "stopName1": feed.name(ofStop: start.stop), "departureTime1": start.departureText,
                            "csvRowNumber2": end.line, "stopSequence2": end.sequence, "stopId2": feed.texts[end.stop],
                            "stopName2": feed.name(ofStop: end.stop), "arrivalTime2": end.arrivalText,
                        ])
                }
            }
        }
    }

    /// A hop reaches, in a straight line, across stops with no time or no position. As in the standard validator, a
    /// trip whose first stop lacks either has no hops.
    private static func fastHops(of trip: WrittenTrip, along course: StopPlaces, limit: Double) -> [TripPart] {
        var legs: [TripPart] = []
        var start = 0
        for end in trip.indices.dropFirst() where trip[end].arrival != nil {
            guard let from = course.positions[start], let to = course.positions[end] else { continue }
            let kilometres =
                end == start + 1 ? course.kilometres[end] - course.kilometres[start] : from.distance(to: to) / 1000
            guard let leg = TripPart(of: trip, from: start, to: end, kilometres: kilometres) else { continue }
            if leg.speed > limit { legs.append(leg) }
            start = end
        }
        return legs
    }

    private static func firstFastStretch(of trip: WrittenTrip, along course: StopPlaces, limit: Double) -> [TripPart] {
        // How far a call is ahead of a vehicle that has gone at the limit since 00:00. Only a stretch on which that
        // lead grows can be too fast, which spares a good trip the search through all its pairs of stops.
        func lead(at index: Int, time: Int) -> Double { course.kilometres[index] - limit * Double(time) / 3600 }
        var (farCount, leastFarLead) = (0, Double.infinity)
        for end in trip.indices {
            guard let arrival = trip[end].arrival else { continue }
            guard course.positions[end] != nil else { break }
            while course.kilometres[end] - course.kilometres[farCount] > farKilometres {
                if let departure = trip[farCount].departure {
                    leastFarLead = min(leastFarLead, lead(at: farCount, time: departure))
                }
                farCount += 1
            }
            guard lead(at: end, time: arrival) > leastFarLead else { continue }
            for start in (0..<farCount).reversed() {
                let kilometres = course.kilometres[end] - course.kilometres[start]
                if let leg = TripPart(of: trip, from: start, to: end, kilometres: kilometres), leg.speed > limit {
                    return [leg]
                }
            }
        }
        return []
    }
}
