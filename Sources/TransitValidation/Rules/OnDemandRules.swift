import TransitModel

/// Stop times that serve a zone or a group of stops, during a window of time.
enum OnDemandRules {
    static let all: [Rule] = places + windows + trips

    private static let start: FieldName = .startPickupDropOffWindow
    private static let end: FieldName = .endPickupDropOffWindow
    private static let areas: [FieldName] = [.locationGroupId, .locationId]

    private static let places: [Rule] = [
        Code.missingRequiredField.onRows(of: .stopTimes, lacking: [.stopId]) { row, found in
            if !areas.contains(where: row.has) { row.require(.stopId, reportingTo: found) }
        },
        Code.error(
            "forbidden_geography_id",
            "A stop time names several places. Keep one of stop_id, location_group_id and location_id."
        ).onRows(of: .stopTimes, having: areas) { row, found in
            let named = ([.stopId] + areas).filter(row.has)
            if named.count > 1 {
                found.add(at: row.spot(named.last), fields: named.compactMap(row.fact), ["csvRowNumber": row.line])
            }
        },
        Code.error(
            "forbidden_shape_dist_traveled",
            "A zone or a group of stops has a distance along the shape. Leave shape_dist_traveled blank."
        ).onRows(of: .stopTimes, having: areas) { row, found in
            if !row.has(.stopId), row.has(.shapeDistTraveled) {
                found.add(row, .shapeDistTraveled, .tripId, .locationGroupId, .locationId)
            }
        },
        Code.error(
            "duplicate_geography_id", "A stop, a location group or a zone has the id of another. Give each its own."
        ).onFeed(needs: [.stops, .locationGroups]) { feed, found in
            let groups = feed[.locationGroups].index(by: .locationGroupId)
            for id in Set(feed[.locationGroups].compactMap { $0.text(.locationGroupId) }).union(feed.zones.keys)
                .sorted()
            {
                let (stop, group, zone) = (feed.stops.first(id), groups.first(id), feed.zones[id])
                guard [stop != nil, group != nil, zone != nil].count(where: \.self) > 1 else { continue }
                found.add(
                    at: stop?.spot(.stopId) ?? group?.spot(.locationGroupId) ?? Spot(),
                    [
                        "geographyId": feed.texts[id], "csvRowNumberA": stop?.line, "csvRowNumberB": group?.line,
                        "featureIndex": zone?.featureIndex,
                    ])
            }
        }.needingZones,
    ]

    private static let windows: [Rule] = [
        Code.error(
            "forbidden_arrival_or_departure_time", "A stop time has both a window and a time. Keep one or the other."
        ).onRows(of: .stopTimes, having: [start, end]) { row, found in
            if row.has(.arrivalTime) || row.has(.departureTime) {
                found.add(row, .arrivalTime, .departureTime, start, end)
            }
        },
        Code.error(
            "missing_pickup_or_drop_off_window", "A window has only one of its two times. Give both."
        ).onRows(of: .stopTimes, having: [start, end]) { row, found in
            if row.has(start) != row.has(end) { found.add(row, start, end) }
        },
        Code.error(
            "invalid_pickup_drop_off_window",
            "A window does not end after it starts. Correct it; after midnight, count on from 24:00:00."
        ).onRows(of: .stopTimes, having: [end]) { row, found in
            if let from = row.int(start), let to = row.int(end), to <= from { found.add(row, end, start) }
        },
        boardingRule(
            .error(
                "forbidden_pickup_type",
                "A stop time with a window picks up unbooked. Set pickup_type to 2, or to 1 for no pickup."),
            field: .pickupType, forbidden: [.regular, .byAskingDriver]),
        boardingRule(
            .error(
                "forbidden_drop_off_type",
                "A stop time with a window drops off as scheduled. Set drop_off_type to 1, 2 or 3."),
            field: .dropOffType, forbidden: [.regular]),
    ]

    private static func boardingRule(_ code: Code, field: FieldName, forbidden: [BoardingChoice?]) -> Rule {
        code.onRows(of: .stopTimes, having: [start, end]) { row, found in
            guard forbidden.contains(row.boarding(field)), let call = OnDemand(row) else { return }
            found.add(
                at: row.spot(field),
                ["csvRowNumber": row.line, start.rawValue: call.windowStartText, end.rawValue: call.windowEndText])
        }
    }

    private static let trips: [Rule] = [
        Code.error(
            "missing_stop_times_record",
            "A trip within one area has a single stop time. Add a second for the same area, to get off at."
        ).onFeed(needs: [.stopTimes]) { feed, found in
            try feed.checkPatterns(found) { trip in
                guard trip.count == 1, let call = trip[0].onDemand, call.windowStart != nil, call.windowEnd != nil,
                    call.pickup == .byPhone, call.dropOff == .byPhone
                else { return }
                found.add(
                    at: feed.spot(trip[0], .tripId),
                    [
                        "csvRowNumber": trip[0].line, "tripId": feed.texts[trip.id],
                        "locationGroupId": feed.texts[call.locationGroup],
                        "locationId": feed.texts[call.location],
                    ])
            }
        },
        Code.warning(
            "missing_pickup_drop_off_booking_rule_id",
            "A stop time has to be booked, and does not say how. Name its booking rule."
        ).onFeed(needs: [.stopTimes, .bookingRules]) { feed, found in
            guard feed.has(.bookingRules) else { return }
            try feed.checkPatterns(found) { trip in
                for stopTime in trip {
                    guard let call = stopTime.onDemand else { continue }
                    func report(_ field: FieldName) {
                        let pickup = call.pickupType == nil ? nil : BoardingChoice.name(call.pickup)
                        let dropOff = call.dropOffType == nil ? nil : BoardingChoice.name(call.dropOff)
                        found.add(
                            at: feed.spot(stopTime, field),
                            ["csvRowNumber": stopTime.line, "pickupType": pickup, "dropOffType": dropOff])
                    }
                    if call.pickup == .byPhone, call.windowStart != nil, call.pickupBookingRule == nil {
                        report(.pickupBookingRuleId)
                    }
                    if call.dropOff == .byPhone, call.windowEnd != nil, call.dropOffBookingRule == nil {
                        report(.dropOffBookingRuleId)
                    }
                }
            }
        },
        Code.error(
            "forbidden_continuous_pickup_drop_off",
            "A route stops anywhere, but one of its trips has windows. Leave its continuous fields blank."
        ).onFeed(needs: [.routes, .trips, .stopTimes]) { feed, found in
            guard !feed.timetable.onDemand.isEmpty else { return }
            for row in feed[.trips] {
                guard let route = feed.routes.first(row.text(.routeId)), route.stopsAnywhere,
                    let trip = feed.timetable[row.text(.tripId)]
                else { continue }
                for stopTime in trip {
                    guard let call = stopTime.onDemand, call.hasWindow else { continue }
                    found.add(
                        at: feed.spot(stopTime, .tripId),
                        [
                            "routeCsvRowNumber": route.line, "tripId": feed.texts[trip.id],
                            "stopTimeCsvRowNumber": stopTime.line,
                            start.rawValue: call.windowStartText, end.rawValue: call.windowEndText,
                        ])
                }
            }
        },
        Code.error(
            "overlapping_zone_and_pickup_drop_off_window",
            "A trip serves two overlapping zones at the same time. Part the zones, or their windows."
        ).onFeed(needs: [.stopTimes], check: checkOverlaps).needingZones,
    ]

    private static func checkOverlaps(in feed: WrittenFeed, _ found: Tally) throws {
        var verdicts: [[Text?]: Bool] = [:]
        func overlap(_ first: OnDemand, _ second: OnDemand) throws -> Bool {
            guard let window = first.window, second.window?.overlaps(window) == true,
                first.pickup == second.pickup || first.dropOff == second.dropOff,
                let zone = first.location.flatMap({ feed.zones[$0] }),
                let other = second.location.flatMap({ feed.zones[$0] })
            else { return false }
            let verdict = try verdicts[[first.location, second.location]] ?? zone.overlaps(other)
            verdicts[[first.location, second.location]] = verdict
            return verdict
        }
        guard !feed.zones.isEmpty else { return }
        try feed.checkPatterns(found) { trip in
            let visits = trip.compactMap { stopTime in stopTime.onDemand.map { (stopTime: stopTime, call: $0) } }
            for (index, first) in visits.enumerated() {
                try feed.cancellation.check()
                for second in visits[(index + 1)...] where try overlap(first.call, second.call) {
                    found.add(
                        at: feed.spot(second.stopTime, .locationId),
                        [
                            "tripId": feed.texts[trip.id], "stopSequence1": first.stopTime.sequence,
                            "locationId1": feed.texts[first.call.location],
                            "startPickupDropOffWindow1": first.call.windowStartText,
                            "endPickupDropOffWindow1": first.call.windowEndText,
                            "stopSequence2": second.stopTime.sequence, "locationId2": feed.texts[second.call.location],
                            "startPickupDropOffWindow2": second.call.windowStartText,
                            "endPickupDropOffWindow2": second.call.windowEndText,
                        ])
                }
            }
        }
    }
}

extension OnDemand {
    fileprivate var window: Range<Int>? {
        guard let windowStart, let windowEnd, windowStart < windowEnd else { return nil }
        return windowStart..<windowEnd
    }
}

extension WrittenRow {
    /// Whether a route picks up or drops off between its stops.
    fileprivate var stopsAnywhere: Bool {
        [FieldName.continuousPickup, .continuousDropOff].contains {
            has($0) && boarding($0) != nil && boarding($0) != .never
        }
    }
}
