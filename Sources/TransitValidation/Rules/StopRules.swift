import TransitModel

/// Stops, stations and what lies in them.
enum StopRules {
    static let all: [Rule] = descriptions + parents + use

    private static let descriptions: [Rule] = [
        Code.error(
            "missing_stop_name", "A stop, station or entrance has no name. Fill in stop_name."
        ).onRows(of: .stops) { stop, found in
            if stop.isOnMaps, !stop.has(.stopName) {
                found.add(stop, .stopId, plus: ["locationType": LocationType.name(stop.locationType)])
            }
        },
        Code.error(
            "stop_without_location", "A stop, station or entrance has no position. Fill in stop_lat and stop_lon."
        ).onRows(of: .stops) { stop, found in
            if stop.isOnMaps, stop.position == nil {
                found.add(stop, .stopId, plus: ["locationType": LocationType.name(stop.locationType)])
            }
        },
        Code.warning(
            "same_name_and_description_for_stop",
            "A stop's description repeats its name. Say something more, or leave it blank."
        ).onRows(of: .stops, having: [.stopDesc]) { stop, found in
            if stop.folded(.stopDesc) == stop.folded(.stopName) { found.add(stop, .stopDesc, .stopId) }
        },
        Code.error(
            "stop_access_specified_for_incorrect_location", "Only a platform may have stop_access. Leave it blank here."
        ).onRows(of: .stops, having: [.stopAccess]) { stop, found in
            if stop.locationType != .stop { reportAccess(of: stop, to: found) }
        },
        Code.error(
            "stop_access_specified_for_stop_with_no_parent_station",
            "A stop has stop_access but no station. Fill in parent_station, or leave stop_access blank."
        ).onRows(of: .stops, having: [.stopAccess]) { stop, found in
            if stop.locationType == .stop, !stop.has(.parentStation) { reportAccess(of: stop, to: found) }
        },
    ]

    private static func reportAccess(of stop: WrittenRow, to found: Tally) {
        let access = stop.int(.stopAccess).flatMap(AccessChoice.init)
        found.add(
            stop, .stopId, .stopName,
            plus: ["stopAccess": AccessChoice.name(access), "locationType": LocationType.name(stop.locationType)])
    }

    private static let parents: [Rule] = [
        Code.error(
            "station_with_parent_station", "A station lies in another. Leave its parent_station blank."
        ).onRows(of: .stops, having: [.parentStation]) { stop, found in
            if stop.locationType == .station { found.add(stop, .parentStation, .stopId, .stopName) }
        },
        Code.error(
            "location_without_parent_station",
            "An entrance, node or boarding area belongs to nothing. Fill in parent_station."
        ).onRows(of: .stops) { stop, found in
            guard let type = stop.locationType, type != .stop, type != .station, !stop.has(.parentStation) else {
                return
            }
            found.add(stop, .stopId, .stopName, .locationType)
        },
        Code.info(
            "platform_without_parent_station",
            "A stop has a platform_code but no station. Fill in parent_station, if it has one."
        ).onRows(of: .stops, having: [.platformCode]) { stop, found in
            if stop.locationType == .stop, !stop.has(.parentStation) { found.add(stop, .stopId, .stopName) }
        },
        Code.error(
            "wrong_parent_location_type",
            "A parent_station is of the wrong type. Put a boarding area in a platform, and all else in a station."
        ).onFeed(needs: [.stops]) { feed, found in
            for stop in feed[.stops] {
                guard let type = stop.locationType, type != .station,
                    let parent = feed.stops.first(stop.text(.parentStation))
                else { continue }
                let expected: LocationType = type == .boardingArea ? .stop : .station
                guard parent.locationType != expected else { continue }
                let parentType: Int = parent.int(.locationType) ?? 0
                found.add(
                    stop, .parentStation, .stopId, .stopName,
                    plus: [
                        "locationType": type.rawValue, "parentCsvRowNumber": parent.line,
                        "parentStopName": parent.string(.stopName),
                        "parentLocationType": parentType, "expectedLocationType": expected.rawValue,
                    ])
            }
        },
        Code.info(
            "unused_station", "A station has no platform. Name it as its stops' parent_station, or delete it."
        ).onFeed(needs: [.stops]) { feed, found in
            for stop in feed[.stops] where stop.locationType == .station {
                if !feed.childrenOfStops[stop.text(.stopId)].contains(where: { $0.locationType == .stop }) {
                    found.add(stop, .stopId, .stopName)
                }
            }
        },
    ]

    private static let use: [Rule] = [
        Code.warning(
            "stop_without_stop_time", "No trip calls at a stop. Delete it, or check the ids in stop_times.txt."
        ).onFeed(needs: [.stops, .stopTimes, .locationGroupStops]) { feed, found in
            let groups = Set(feed.timetable.onDemand.compactMap(\.locationGroup))
            let members = feed[.locationGroupStops].filter { $0.text(.locationGroupId).map(groups.contains) == true }
            let served = Set(firstCalls(in: feed).keys).union(members.compactMap { $0.text(.stopId) })
            for stop in feed[.stops]
            where stop.locationType == .stop && stop.text(.stopId).map(served.contains) == false {
                found.add(stop, .stopId, .stopName)
            }
        },
        Code.error(
            "location_with_unexpected_stop_time",
            "A trip calls at a station or at a part of one. Let it call at a platform."
        ).onFeed(needs: [.stops, .stopTimes, .locationGroupStops]) { feed, found in
            let lines = firstCalls(in: feed)
            for stop in feed[.stops] where stop.locationType != .stop {
                guard let id = stop.text(.stopId), let line = lines[id] else { continue }
                found.add(stop, .stopId, .stopName, plus: ["stopTimeCsvRowNumber": line])
            }
        },
    ]

    /// For each stop at which a trip calls, a line of stop_times.txt that says so.
    private static func firstCalls(in feed: WrittenFeed) -> [Text: Int] {
        var lines: [Text: Int] = [:]
        for stopTime in feed.timetable.patternTrips.joined() {
            if let stop = stopTime.stop, lines[stop] == nil { lines[stop] = stopTime.line }
        }
        return lines
    }
}

extension WrittenRow {
    /// Whether it is a kind of stop that riders look for, and so needs a name and a position.
    fileprivate var isOnMaps: Bool { locationType == .stop || locationType == .station || locationType == .entrance }
}
