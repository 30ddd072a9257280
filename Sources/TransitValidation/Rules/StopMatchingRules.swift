import TransitModel

/// Whether a trip's stops lie along its shape. `StopMatcher` finds out, and these rules report it.
enum StopMatchingRules {
    private typealias Mismatch = StopMatcher.Mismatch

    static let all: [Rule] = [
        rule(
            .warning(
                "stop_too_far_from_shape",
                "A stop is over 100 m from its trip's shape. Move the stop, or redraw the shape.")
        ) { mismatch, feed, found in
            guard case .tooFar = mismatch.kind else { return }
            report(mismatch, in: feed, to: found)
        },
        rule(
            .warning(
                "stop_too_far_from_shape_using_user_distance",
                "A stop is over 100 m from where its shape_dist_traveled puts it. Measure it as in shapes.txt, in the same unit."
            )
        ) { mismatch, feed, found in
            guard case .tooFarByWrittenDistance = mismatch.kind else { return }
            report(mismatch, in: feed, to: found)
        },
        rule(
            .warning(
                "stop_has_too_many_matches_for_shape",
                "A shape passes a stop over 20 times. Check the order of its points.")
        ) { mismatch, feed, found in
            guard case .tooManyPasses(let count) = mismatch.kind else { return }
            report(mismatch, passCount: count, in: feed, to: found)
        },
        rule(
            .warning(
                "stops_match_shape_out_of_order",
                "A shape passes two stops in another order than its trip. Check the stops, and the shape's direction.")
        ) { mismatch, feed, found in
            guard case .outOfOrder(let previous, let previousPlace) = mismatch.kind else { return }
            let (trip, stopTime) = (mismatch.trip, mismatch.stopTime)
            found.add(
                at: feed.spot(stopTime, .stopId),
                [
                    "tripCsvRowNumber": trip.line, "shapeId": trip.string(.shapeId), "tripId": trip.string(.tripId),
                    "stopTimeCsvRowNumber1": stopTime.line, "stopId1": feed.texts[stopTime.stop],
                    "stopName1": feed.name(ofStop: stopTime.stop), "match1": mismatch.place,
                    "stopTimeCsvRowNumber2": previous.line, "stopId2": feed.texts[previous.stop],
                    "stopName2": feed.name(ofStop: previous.stop), "match2": previousPlace,
                ])
        },
    ]

    private static func rule(_ code: Code, check: @escaping @Sendable (Mismatch, WrittenFeed, Tally) -> Void) -> Rule {
        code.onShapes(needs: [.trips, .routes, .stopTimes, .stops]) { shape, feed, found in
            for mismatch in try shape.mismatches(in: feed) { check(mismatch, feed, found) }
        }
    }

    private static func report(
        _ mismatch: Mismatch, passCount: (() -> Int)? = nil, in feed: WrittenFeed, to found: Tally
    ) {
        let (trip, stopTime) = (mismatch.trip, mismatch.stopTime)
        let metres = passCount == nil ? feed.position(ofStop: stopTime.stop)?.distance(to: mismatch.place) : nil
        found.add(
            at: feed.spot(stopTime, .stopId),
            [
                "tripCsvRowNumber": trip.line, "shapeId": trip.string(.shapeId), "tripId": trip.string(.tripId),
                "stopTimeCsvRowNumber": stopTime.line, "stopId": feed.texts[stopTime.stop],
                "stopName": feed.name(ofStop: stopTime.stop),
                "match": mismatch.place, "geoDistanceToShape": metres, "matchCount": passCount?(),
            ])
    }
}
