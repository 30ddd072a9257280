import TransitFeedIO
import TransitModel

/// The times, distances and order of a trip's calls.
enum StopTimeRules {
    static let all: [Rule] = timepoints + times + order

    private static let timepoints: [Rule] = [
        Code.warning(
            "missing_timepoint_value", "A stop time does not say whether its times are exact. Set timepoint to 1 or 0."
        ).onRows(of: .stopTimes, having: [.arrivalTime, .departureTime], lacking: [.timepoint]) { row, found in
            if row.hasColumn(.timepoint) { found.add(row, .tripId, .stopSequence) }
        },
        Code.error(
            "stop_time_timepoint_without_times", "A timepoint lacks a time. Fill it in, or set timepoint to 0."
        ).onRows(of: .stopTimes, having: [.timepoint], lacking: [.arrivalTime, .departureTime]) { row, found in
            guard row.int(.timepoint) == 1 else { return }
            for field in [FieldName.arrivalTime, .departureTime] where !row.has(field) {
                found.add(
                    at: row.spot(field), fields: [FieldName.tripId, .stopSequence].compactMap(row.fact),
                    ["csvRowNumber": row.line, "specifiedField": field.name])
            }
        },
    ]

    private static let times: [Rule] = [
        Code.error(
            "stop_time_with_only_arrival_or_departure_time",
            "A stop time has only one of its two times. Give both, even if they are the same."
        ).onFeed(needs: [.stopTimes]) { feed, found in
            try feed.checkTimings(found) { trip in
                for stopTime in trip where (stopTime.arrival == nil) != (stopTime.departure == nil) {
                    report(stopTime.arrival == nil ? .departureTime : .arrivalTime, of: stopTime, in: feed, to: found)
                }
            }
        },
        Code.error(
            "missing_trip_edge", "A trip's first or last stop lacks a time. Give both times at both ends."
        ).onFeed(needs: [.stopTimes]) { feed, found in
            func isTimed(_ times: CallTimes?) -> Bool {
                times.map { $0.arrival >= 0 && $0.departure >= 0 } ?? false
            }
            for entry in feed.timetable.entries {
                let times = feed.timetable.timings[Int(entry.timing)]
                guard !isTimed(times.first) || !isTimed(times.last) else { continue }
                let trip = feed.timetable.trip(entry)
                for edge in [trip[0], trip[trip.count - 1]] where edge.onDemand?.hasWindow != true {
                    if edge.arrival == nil { report(.arrivalTime, of: edge, in: feed, to: found) }
                    if edge.departure == nil { report(.departureTime, of: edge, in: feed, to: found) }
                }
            }
        },
        Code.error(
            "stop_time_with_arrival_before_previous_departure_time",
            "A trip arrives before it has left the stop before. Correct the time; after midnight, count on from 24:00:00."
        ).onFeed(needs: [.stopTimes]) { feed, found in
            try feed.checkTimings(found) { trip in
                var lastLeft: WrittenStopTime?
                for stopTime in trip {
                    if let previous = lastLeft, let left = previous.departure, let arrival = stopTime.arrival,
                        arrival < left
                    {
                        found.add(
                            at: feed.spot(stopTime, .arrivalTime),
                            [
                                "csvRowNumber": stopTime.line, "prevCsvRowNumber": previous.line,
                                "tripId": feed.texts[trip.id],
                                "arrivalTime": stopTime.arrivalText, "departureTime": previous.departureText,
                            ])
                    }
                    if stopTime.departure != nil { lastLeft = stopTime }
                }
            }
        },
    ]

    private static func report(_ field: FieldName, of stopTime: WrittenStopTime, in feed: WrittenFeed, to found: Tally)
    {
        found.add(
            at: feed.spot(stopTime, field),
            [
                "csvRowNumber": stopTime.line, "tripId": feed.texts[stopTime.trip], "stopSequence": stopTime.sequence,
                "specifiedField": field.name,
            ])
    }

    private static let order: [Rule] = [
        Code.error(
            "decreasing_or_equal_stop_time_distance",
            "shape_dist_traveled does not grow from one stop to the next. Measure it again along the shape."
        ).onFeed(needs: [.stopTimes]) { feed, found in
            try feed.checkPatterns(found) { trip in
                let calls = trip.filter { $0.stop != nil }
                for (previous, stopTime) in zip(calls, calls.dropFirst()) {
                    guard let before = previous.distance, let distance = stopTime.distance, distance <= before else {
                        continue
                    }
                    found.add(
                        at: feed.spot(stopTime, .shapeDistTraveled),
                        [
                            "tripId": feed.texts[trip.id], "stopId": feed.texts[stopTime.stop],
                            "csvRowNumber": stopTime.line,
                            "shapeDistTraveled": distance, "stopSequence": stopTime.sequence,
                            "prevCsvRowNumber": previous.line,
                            "prevShapeDistTraveled": before, "prevStopSequence": previous.sequence,
                        ])
                }
            }
        },
        Code.info(
            "unsorted_stop_times",
            "A trip's rows are apart or out of order, which slows some programs. Sort by trip_id and stop_sequence."
        ).onFeed(needs: [.stopTimes]) { feed, found in
            for entry in feed.timetable.entries {
                guard let start = entry.scatteredLines?.min(), let end = entry.scatteredLines?.max() else { continue }
                found.add(
                    at: Spot(
                        file: GTFSFile.stopTimes.fileName, line: Int(start), field: FieldName.tripId.name,
                        value: feed.texts[entry.id]),
                    ["tripId": feed.texts[entry.id], "startCsvRowNumber": Int(start), "endCsvRowNumber": Int(end)])
            }
        },
    ]
}
