import TransitModel

/// Trips as wholes, and their frequencies.
enum TripRules {
    static let all: [Rule] = [
        Code.warning(
            "unused_trip", "A trip has no stop times. Add them, or delete it."
        ).onFeed(needs: [.trips, .stopTimes]) { feed, found in
            for row in feed[.trips] where feed.timetable.place(of: row.text(.tripId)) == nil {
                if feed.trips.first(row.text(.tripId))?.line == row.line { found.add(row, .tripId) }
            }
        },
        Code.warning(
            "unusable_trip",
            "A trip has fewer than two stop times, so nobody can ride it. Add the others, or delete it."
        ).onFeed(needs: [.trips, .stopTimes]) { feed, found in
            for row in feed[.trips] where feed.timetable[row.text(.tripId)]?.count ?? 0 < 2 { found.add(row, .tripId) }
        },
        Code.warning(
            "missing_bike_allowance",
            "A ferry trip does not say whether it takes bicycles. Set bikes_allowed to 1 or 2."
        ).onFeed(needs: [.trips, .routes]) { feed, found in
            for row in feed[.trips] where row.int(.bikesAllowed) != 1 && row.int(.bikesAllowed) != 2 {
                if feed.routes.first(row.text(.routeId))?.routeType == .ferry { found.add(row, .tripId, .routeId) }
            }
        },
        Code.info(
            "trip_headsign_matches_intermediate_stop",
            "A headsign names a stop before the trip's last. Give the calls after it a stop_headsign."
        ).onFeed(needs: [.trips, .stopTimes, .stops], check: checkHeadsigns),
        Code.error(
            "overlapping_frequency", "Two frequencies of a trip overlap. End one no later than the next starts."
        ).onFeed(needs: [.frequencies]) { feed, found in
            for rows in feed[.frequencies].index(by: .tripId).groups {
                reportOverlaps(among: rows, naming: [.tripId], to: found)
            }
        },
    ]

    private static func checkHeadsigns(in feed: WrittenFeed, _ found: Tally) {
        struct Sign: Hashable {
            let pattern: Int32
            let headsign: Text
        }
        var matches: [Sign: [Int]] = [:]
        for row in feed[.trips] {
            guard let headsign = row.text(.tripHeadsign), let trip = feed.timetable[row.text(.tripId)], trip.count > 1
            else { continue }
            let lastStop = trip[trip.count - 1].stop
            // The standard validator gives up at the first loop, and counts are quoted as it gives them.
            if trip[0].stop == lastStop { return }
            let sign = Sign(pattern: trip.entry.pattern, headsign: headsign)
            if matches[sign] == nil {
                let name = row.folded(.tripHeadsign)
                matches[sign] = trip.indices.dropLast().filter { feed.name(ofStop: trip[$0].stop).lowercased() == name }
            }
            for index in matches[sign] ?? [] {
                found.add(
                    at: row.spot(.tripHeadsign, position: feed.position(ofStop: trip[index].stop)),
                    [
                        "csvRowNumber": row.line, "tripId": feed.texts[trip.id], "tripHeadsign": feed.texts[headsign],
                        "stopId1": feed.texts[trip[index].stop], "stopSequence": trip[index].sequence,
                        "stopId2": feed.texts[lastStop],
                    ])
            }
        }
    }

    /// Sorts rows by their `start_time` and `end_time`, and reports each that starts before the last has ended.
    static func reportOverlaps(among rows: [WrittenRow], naming fields: [FieldName], to found: Tally) {
        func order(_ row: WrittenRow) -> (Int, Int, Int) {
            (row.int(.startTime) ?? 0, row.int(.endTime) ?? 0, row.int(.headwaySecs) ?? 0)
        }
        let sorted = rows.ordered { order($0) < order($1) }
        for (previous, row) in zip(sorted, sorted.dropFirst()) where order(row).0 < order(previous).1 {
            found.add(
                at: row.spot(.startTime), fields: fields.compactMap(row.fact),
                [
                    "prevCsvRowNumber": previous.line, "prevEndTime": previous.string(.endTime),
                    "currCsvRowNumber": row.line,
                    "currStartTime": row.string(.startTime),
                ])
        }
    }
}
