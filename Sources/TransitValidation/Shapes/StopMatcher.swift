import TransitModel
import TransitSystem

/// Lays the stops of a shape's trips along it, once for each sequence of stops, and notes where they do not fit.
struct StopMatcher {
    struct Mismatch {
        enum Kind {
            case tooFar
            /// From the place that its `shape_dist_traveled` names.
            case tooFarByWrittenDistance
            /// Counting them takes a search of the whole shape, which only an example is worth.
            case tooManyPasses(count: () -> Int)
            /// The shape passes it only before the stop that precedes it.
            case outOfOrder(previous: WrittenStopTime, previousPlace: Coordinate)
        }

        let kind: Kind
        /// In trips.txt.
        let trip: WrittenRow
        let stopTime: WrittenStopTime
        /// On the shape.
        let place: Coordinate
    }

    private struct PlacedStop {
        let stopTime: WrittenStopTime
        let point: SpherePoint
        /// How many metres it may lie from the shape.
        let tolerance: Double
    }

    /// Where on the shape a stop may be.
    private enum Choices {
        case among([ShapeLine.Match])
        /// Too many to keep for each call of a trip that goes round and round. This is the nearest of the first few.
        case many(ShapeLine.Match)

        /// Nil where there are none.
        var nearest: ShapeLine.Match? {
            switch self {
            case .among(let matches): matches.min { $0.offset < $1.offset }
            case .many(let match): match
            }
        }
    }

    /// What makes two patterns the same here, though their sequence numbers differ.
    private struct MatchedCall: Hashable {
        let stop: Text?
        let distance: Double
    }

    private static let tolerance: Double = 100
    /// A train's shape often ends short of a large terminus.
    private static let railTerminusTolerance: Double = 400
    private static let mostPasses: Int = 20
    /// How many are tried for a stop that has more than that.
    private static let keptPasses: Int = 4

    private let line: ShapeLine
    private let cancellation: Cancellation
    private var mismatches: [Mismatch] = []
    /// A stop is too far from a shape only once, however many trips have both.
    private var farStops: Set<Text?> = []

    static func mismatches(of shape: Shape, in feed: WrittenFeed) throws -> [Mismatch] {
        var matcher: StopMatcher?
        var (patterns, visits): (Set<Int32>, Set<[MatchedCall]>) = ([], [])
        for row in feed.tripsOfShapes[shape.id] {
            guard let trip = feed.timetable[row.text(.tripId)], patterns.insert(trip.entry.pattern).inserted,
                visits.insert(trip.map { MatchedCall(stop: $0.stop, distance: $0.distance ?? 0) }).inserted,
                let route = feed.routes.first(row.text(.routeId))
            else { continue }
            let stops: [PlacedStop] = trip.indices.compactMap { index in
                let isRailTerminus = route.routeType == .rail && (index == 0 || index == trip.count - 1)
                return feed.position(ofStop: trip[index].stop).map {
                    PlacedStop(
                        stopTime: trip[index], point: SpherePoint($0),
                        tolerance: isRailTerminus ? railTerminusTolerance : tolerance)
                }
            }
            if matcher == nil { matcher = StopMatcher(line: ShapeLine(shape), cancellation: feed.cancellation) }
            try matcher?.matchByPosition(stops, of: row)
            try matcher?.matchByWrittenDistance(stops, of: row)
        }
        return matcher?.mismatches ?? []
    }

    private mutating func matchByPosition(_ stops: [PlacedStop], of trip: WrittenRow) throws {
        let choices = try stops.map { try passes(near: $0, of: trip) }
        if choices.allSatisfy({ $0.nearest != nil }) { _ = try bestOrder(of: choices, for: stops, of: trip) }
    }

    private mutating func matchByWrittenDistance(_ stops: [PlacedStop], of trip: WrittenRow) throws {
        guard line.hasWrittenDistances, stops.last?.stopTime.distance ?? 0 > 0 else { return }
        var choices: [Choices] = []
        var segment = 0
        for stop in stops {
            if let distance = stop.stopTime.distance, distance > 0 {
                let match = line.match(for: stop.point, atWrittenDistance: distance, from: segment)
                segment = match.segment
                choices.append(.among([match]))
            } else {
                choices.append(try passes(near: stop, of: trip))
                if choices.last?.nearest == nil { return }
            }
        }
        for (stop, match) in zip(stops, try bestOrder(of: choices, for: stops, of: trip))
        where match.offset > Self.tolerance && farStops.insert(stop.stopTime.stop).inserted {
            note(.tooFarByWrittenDistance, at: stop, match, of: trip)
        }
    }

    private mutating func passes(near stop: PlacedStop, of trip: WrittenRow) throws -> Choices {
        try cancellation.check()
        let passes = line.passes(near: stop.point, within: stop.tolerance, most: Self.mostPasses + 1)
        if passes.count > Self.mostPasses, let nearest = Choices.among(passes).nearest {
            let count = { [line] in line.passes(near: stop.point, within: stop.tolerance).count }
            note(.tooManyPasses(count: count), at: stop, nearest, of: trip)
            return .many(nearest)
        }
        if passes.isEmpty, farStops.insert(stop.stopTime.stop).inserted {
            note(.tooFar, at: stop, line.nearest(to: stop.point), of: trip)
        }
        return .among(passes)
    }

    /// Of many choices it gives the first few from `earliest` on. If any order fits the stops, one through those does.
    private func matches(_ choices: Choices, for stop: PlacedStop, from earliest: ShapeLine.Match?) -> [ShapeLine.Match]
    {
        switch choices {
        case .among(let matches): matches
        case .many: line.passes(near: stop.point, within: stop.tolerance, from: earliest, most: Self.keptPasses)
        }
    }

    /// One choice for each stop, such that none lies before the last and their offsets have the least sum. Where there
    /// is no such order, it notes the first stop that breaks it and returns none.
    private mutating func bestOrder(of choices: [Choices], for stops: [PlacedStop], of trip: WrittenRow) throws
        -> [ShapeLine.Match]
    {
        /// A choice, with the least sum of offsets that leads to it, and the step before it on that way.
        typealias Step = (match: ShapeLine.Match, sum: Double, previous: Int)
        func best(of steps: [Step]) -> Int { steps.indices.min { steps[$0].sum < steps[$1].sum } ?? 0 }

        guard let first = choices.first else { return [] }
        var stages: [[Step]] = [matches(first, for: stops[0], from: nil).map { ($0, $0.offset, 0) }]
        for index in choices.indices.dropFirst() {
            try cancellation.check()
            let before = stages[index - 1]
            var steps: [Step] = []
            // Both lists run along the shape, so each choice may follow all the steps that the last could, and more.
            var (passed, cheapest) = (0, 0)
            for match in matches(choices[index], for: stops[index], from: before[0].match) {
                while passed < before.count, before[passed].match.along <= match.along {
                    if before[passed].sum < before[cheapest].sum { cheapest = passed }
                    passed += 1
                }
                if passed > 0 { steps.append((match, before[cheapest].sum + match.offset, cheapest)) }
            }
            guard !steps.isEmpty else {
                let place = before[best(of: before)].match.point.position
                let kind = Mismatch.Kind.outOfOrder(previous: stops[index - 1].stopTime, previousPlace: place)
                if let nearest = choices[index].nearest { note(kind, at: stops[index], nearest, of: trip) }
                return []
            }
            stages.append(steps)
        }
        var chosen = best(of: stages.last ?? [])
        let backward: [ShapeLine.Match] = stages.reversed().map { steps in
            defer { chosen = steps[chosen].previous }
            return steps[chosen].match
        }
        return backward.reversed()
    }

    private mutating func note(
        _ kind: Mismatch.Kind, at stop: PlacedStop, _ match: ShapeLine.Match, of trip: WrittenRow
    ) {
        mismatches.append(Mismatch(kind: kind, trip: trip, stopTime: stop.stopTime, place: match.point.position))
    }
}
