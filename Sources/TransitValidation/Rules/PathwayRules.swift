import TransitModel

/// The ways through stations.
enum PathwayRules {
    static let all: [Rule] = single + ends + network

    private static let endFields: [FieldName] = [.fromStopId, .toStopId]
    private static let elevator: Int = 5
    private static let exitGate: Int = 7

    private static let single: [Rule] = [
        Code.warning(
            "pathway_loop", "A pathway ends where it starts. Correct one end, or delete it."
        ).onRows(of: .pathways) { row, found in
            if row.text(.fromStopId) == row.text(.toStopId) {
                found.add(row, .pathwayId, plus: ["stopId": row.string(.fromStopId)])
            }
        },
        Code.error(
            "bidirectional_exit_gate", "An exit gate leads both ways. Set is_bidirectional to 0."
        ).onRows(of: .pathways) { row, found in
            if row.int(.pathwayMode) == exitGate, row.int(.isBidirectional) == 1 {
                found.add(row, .isBidirectional, .pathwayMode)
            }
        },
    ]

    private static let ends: [Rule] = [
        endRule(
            .error(
                "pathway_to_wrong_location_type",
                "A pathway ends at a station as a whole. End it at a platform, entrance or node.")
        ) { stop, _ in
            stop.locationType == .station
        },
        endRule(
            .error(
                "pathway_to_platform_with_boarding_areas",
                "A pathway ends at a platform that has boarding areas. End it at one of those.")
        ) { stop, feed in
            stop.locationType == .stop && feed.childrenOfStops.contains(stop.text(.stopId))
        },
        Code.error(
            "pathway_to_stop_with_access_outside_of_station_pathways",
            "A pathway ends at a stop that is reached from the street. Delete it, or set the stop's stop_access to 0."
        ).onFeed(needs: [.pathways, .stops]) { feed, found in
            for row in feed[.pathways] {
                for field in endFields.uniqued(by: row.text) {
                    guard let stop = feed.stops.first(row.text(field)), stop.isReachedFromStreet else { continue }
                    found.add(
                        at: feed.spot(row, stop: field),
                        [
                            "csvRowNumber": row.line, "platformCode": stop.string(.platformCode),
                            "pathwayId": row.string(.pathwayId), "stopId": row.string(field),
                        ])
                }
            }
        },
        Code.error(
            "missing_level_id", "A lift ends at a place with no level. Fill in its level_id."
        ).onFeed(needs: [.pathways, .stops]) { feed, found in
            let lifts = feed[.pathways].filter { $0.int(.pathwayMode) == elevator }
            for id in lifts.flatMap({ endFields.map($0.text) }).uniqued() {
                if let stop = feed.stops.first(id), !stop.has(.levelId) { found.add(stop, .stopId, .stopName) }
            }
        },
    ]

    private static func endRule(
        _ code: Code, where isFaulty: @escaping @Sendable (_ stop: WrittenRow, WrittenFeed) -> Bool
    ) -> Rule {
        code.onFeed(needs: [.pathways, .stops]) { feed, found in
            for row in feed[.pathways] {
                for field in endFields {
                    guard let stop = feed.stops.first(row.text(field)), isFaulty(stop, feed) else { continue }
                    found.add(
                        at: feed.spot(row, stop: field),
                        [
                            "csvRowNumber": row.line, "pathwayId": row.string(.pathwayId), "fieldName": field.name,
                            "stopId": row.string(field),
                        ])
                }
            }
        }
    }

    private static let network: [Rule] = [
        Code.warning(
            "pathway_dangling_generic_node",
            "A node has only one neighbour, so it leads nowhere. Link it on, or delete it."
        ).onFeed(needs: [.pathways, .stops]) { feed, found in
            let (leaving, arriving) = (feed[.pathways].index(by: .fromStopId), feed[.pathways].index(by: .toStopId))
            for node in feed[.stops] where node.locationType == .genericNode {
                let id = node.text(.stopId)
                let neighbours = Set(leaving[id].map { $0.text(.toStopId) }).union(
                    arriving[id].map { $0.text(.fromStopId) })
                if neighbours.count == 1 { found.add(node, .stopId, .stopName, .parentStation) }
            }
        },
        Code.error(
            "pathway_unreachable_location",
            "A place in a station has no way in or no way out. Link it to an entrance in both directions."
        ).onFeed(needs: [.pathways, .stops], check: checkReach),
    ]

    private static func checkReach(in feed: WrittenFeed, _ found: Tally) {
        func station(of id: Text?) -> Text? {
            feed.lineage(ofStop: id).first { $0.locationType == .station }?.text(.stopId)
        }
        let stations = Set(feed[.pathways].flatMap { endFields.map($0.text) }.compactMap(station))
        guard !stations.isEmpty else { return }
        let entered = reachedFromEntrances(in: feed, from: .fromStopId, to: .toStopId)
        let left = reachedFromEntrances(in: feed, from: .toStopId, to: .fromStopId)
        for stop in feed[.stops] {
            let id = stop.text(.stopId)
            // A platform's boarding areas stand for it.
            let isPlatform =
                stop.locationType == .stop && !feed.childrenOfStops.contains(id) && !stop.isReachedFromStreet
            guard isPlatform || stop.locationType == .genericNode || stop.locationType == .boardingArea,
                !entered.contains(id) || !left.contains(id), station(of: id).map(stations.contains) == true
            else { continue }
            found.add(
                stop, .stopId, .stopName, .parentStation,
                plus: [
                    "locationType": stop.locationType?.rawValue, "hasEntrance": entered.contains(id),
                    "hasExit": left.contains(id),
                ])
        }
    }

    private static func reachedFromEntrances(in feed: WrittenFeed, from start: FieldName, to end: FieldName) -> Set<
        Text?
    > {
        let (forward, backward) = (feed[.pathways].index(by: start), feed[.pathways].index(by: end))
        var waiting = feed[.stops].filter { $0.locationType == .entrance }.map { $0.text(.stopId) }
        var reached: Set<Text?> = []
        while let id = waiting.popLast() {
            guard reached.insert(id).inserted else { continue }
            waiting += forward[id].map { $0.text(end) }
            waiting += backward[id].filter { $0.int(.isBidirectional) == 1 }.map { $0.text(start) }
        }
        return reached
    }
}

extension WrittenRow {
    fileprivate var isReachedFromStreet: Bool { int(.stopAccess) == AccessChoice.fromStreet.rawValue }
}
