import TransitModel

/// Shapes' points and distances.
enum ShapeRules {
    static let all: [Rule] = use + distances + overruns

    private static let use: [Rule] = [
        Code.missingRecommendedFile.onFeed(needs: [.shapes, .stopTimes, .locationGroups]) { feed, found in
            guard feed[.shapes].isEmpty else { return }
            // Service on demand follows no line.
            let hasGroups = !feed[.locationGroups].isEmpty
            let servesAreas = feed.timetable.patternTrips.joined().contains {
                $0.stop == nil && ($0.text(.locationId) != nil || (hasGroups && $0.text(.locationGroupId) != nil))
            }
            let name = GTFSFile.shapes.fileName
            if !servesAreas { found.add(at: Spot(file: name), ["filename": name]) }
        },
        Code.warning(
            "unused_shape", "No trip has this shape. Delete it, or name it in trips.txt."
        ).onFeed(needs: [.shapes, .trips]) { feed, found in
            for row in feed[.shapes] where !feed.tripsOfShapes.contains(row.text(.shapeId)) { found.add(row, .shapeId) }
        },
        Code.warning(
            "single_shape_point", "A shape has only one point. Add the others, or delete it."
        ).onShapes { shape, feed, found in
            guard shape.points.count == 1 else { return }
            let id = feed.texts[shape.id]
            found.add(
                at: shape.points[0].spot(.shapeId, value: id), ["shapeId": id, "csvRowNumber": shape.points[0].line])
        },
        Code.info(
            "trip_with_shape_dist_traveled_but_no_shape_distances",
            "A trip has distances along a shape that lacks them. Fill in shape_dist_traveled in shapes.txt."
        ).onShapes(needs: [.trips, .stopTimes]) { shape, feed, found in
            guard shape.points.contains(where: { $0.distance == nil }) else { return }
            for row in feed.tripsOfShapes[shape.id] where feed.trips.first(row.text(.tripId))?.line == row.line {
                guard let measured = feed.timetable[row.text(.tripId)]?.first(where: { $0.distance != nil }) else {
                    continue
                }
                found.add(
                    at: row.spot(.shapeId, position: shape.points[0].position),
                    [
                        "tripCsvRowNumber": row.line, "tripId": row.string(.tripId), "shapeId": feed.texts[shape.id],
                        "stopTimeCsvRowNumber": measured.line,
                    ])
            }
        },
    ]

    /// Points closer than this many metres differ only by the rounding of a fifth decimal place.
    private static let roundingError: Double = 1.11

    private static let distances: [Rule] = [
        Code.error(
            "decreasing_shape_distance",
            "shape_dist_traveled falls along a shape. Measure it again, or correct the points' order."
        ).onShapes { shape, feed, found in
            for (previous, point) in zip(shape.points, shape.points.dropFirst()) {
                guard let before = previous.distance, let distance = point.distance, distance < before else { continue }
                // The standard validator's report calls the later point the previous one here.
                report(at: point, facts: (previous, point), of: shape, in: feed, to: found)
            }
        },
        equalDistanceRule(
            .error(
                "equal_shape_distance_diff_coordinates",
                "A shape moves while its shape_dist_traveled stays. Measure it again, or with more decimal places.")
        ) { $0 >= roundingError },
        equalDistanceRule(
            .warning(
                "equal_shape_distance_diff_coordinates_distance_below_threshold",
                "A shape moves by about a metre or less while its shape_dist_traveled stays. Delete one of the two points."
            )
        ) { $0 > 0 && $0 < roundingError },
        equalDistanceRule(
            .warning("equal_shape_distance_same_coordinates", "A shape has the same point twice in a row. Delete one.")
        ) { $0 == 0 },
    ]

    private static func equalDistanceRule(_ code: Code, metresApart isFaulty: @escaping @Sendable (Double) -> Bool)
        -> Rule
    {
        code.onShapes { shape, feed, found in
            for (previous, point) in zip(shape.points, shape.points.dropFirst())
            where point.distance != nil && point.distance == previous.distance {
                let metres = previous.position.distance(to: point.position)
                guard isFaulty(metres) else { continue }
                report(
                    at: point, facts: (point, previous), metres: metres > 0 ? metres : nil, of: shape, in: feed,
                    to: found)
            }
        }
    }

    private static func report(
        at point: Shape.Point, facts: (current: Shape.Point, previous: Shape.Point), metres: Double? = nil,
        of shape: Shape,
        in feed: WrittenFeed, to found: Tally
    ) {
        let (current, previous) = facts
        found.add(
            at: point.spot(.shapeDistTraveled, value: point.distance?.description),
            [
                "shapeId": feed.texts[shape.id], "csvRowNumber": current.line, "shapeDistTraveled": current.distance,
                "shapePtSequence": current.sequence, "prevCsvRowNumber": previous.line,
                "prevShapeDistTraveled": previous.distance,
                "prevShapePtSequence": previous.sequence, "actualDistanceBetweenShapePoints": metres,
            ])
    }

    private static let overruns: [Rule] = [
        overrunRule(
            .error(
                "trip_distance_exceeds_shape_distance",
                "A trip goes farther than its shape. Extend the shape, and use one unit in both files."),
            isAtShapesEnd: false),
        overrunRule(
            .warning(
                "trip_distance_exceeds_shape_distance_below_threshold",
                "A trip's last distance is greater than its shape's, though both end at one place. Round them alike."),
            isAtShapesEnd: true),
    ]

    private static func overrunRule(_ code: Code, isAtShapesEnd: Bool) -> Rule {
        code.onShapes(needs: [.trips, .stopTimes, .stops]) { shape, feed, found in
            guard let end = shape.points.max(by: { $0.distance ?? 0 < $1.distance ?? 0 }), let length = end.distance,
                length > 0
            else { return }
            for row in feed.tripsOfShapes[shape.id] {
                guard let last = feed.timetable[row.text(.tripId)]?.last, let distance = last.distance,
                    distance > length,
                    let metres = feed.position(ofStop: last.stop)?.distance(to: end.position),
                    (metres <= 10 * roundingError) == isAtShapesEnd
                else { continue }
                found.add(
                    at: feed.spot(last, .shapeDistTraveled),
                    [
                        "tripId": row.string(.tripId), "shapeId": feed.texts[shape.id],
                        "maxTripDistanceTraveled": distance,
                        "maxShapeDistanceTraveled": length, "geoDistanceToShape": metres,
                    ])
            }
        }
    }
}

extension Shape.Point {
    func spot(_ field: FieldName, value: String?) -> Spot {
        Spot(file: GTFSFile.shapes.fileName, line: line, field: field.name, value: value, position: position)
    }
}
