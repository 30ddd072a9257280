import TransitModel

/// Fares, in both the original and the second model.
enum FareRules {
    static let all: [Rule] = zones + products + transfers + timeframes

    private static let zones: [Rule] = [
        Code.info(
            "stop_without_zone_id", "A stop has no zone, though fares on its route depend on zones. Fill in zone_id."
        ).onFeed(needs: [.stops, .fareRules, .trips, .stopTimes, .routes]) { feed, found in
            let zonal = feed[.fareRules].filter { $0.has(.originId) || $0.has(.destinationId) || $0.has(.containsId) }
            let routes = Set(zonal.compactMap { $0.text(.routeId) })
            guard !routes.isEmpty else { return }
            let trips = feed.timetable.entries.filter {
                feed.route(ofTrip: $0.id)?.text(.routeId).map(routes.contains) == true
            }
            let served = Set(trips.uniqued(by: \.pattern).map(feed.timetable.trip).joined().map(\.stop))
            for stop in feed[.stops]
            where stop.locationType == .stop && !stop.has(.zoneId) && served.contains(stop.text(.stopId)) {
                found.add(stop, .stopId, .stopName)
            }
        }
    ]

    private static let products: [Rule] = [
        Code.error(
            "invalid_currency_amount",
            "An amount has the wrong number of decimal places for its currency. Write 2.50 for euros, and 250 for yen."
        ).onRows(of: .fareProducts) { row, found in
            let (amount, currency) = (row.string(.amount), row.string(.currency))
            guard amount.drop(while: { $0 != "." }).dropFirst().count != Currency(code: currency)?.decimalPlaces else {
                return
            }
            found.add(
                at: row.spot(.amount),
                [
                    "filename": row.table.fileName, "csvRowNumber": row.line, "currencyCode": currency,
                    "fieldName": FieldName.amount.name, "fieldValue": amount,
                ])
        },
        Code.error(
            "fare_product_with_multiple_default_rider_categories",
            "A fare product has several default rider categories. Keep one as the default."
        ).onFeed(needs: [.fareProducts, .riderCategories]) { feed, found in
            let categories = feed[.riderCategories].index(by: .riderCategoryId)
            for rows in feed[.fareProducts].index(by: .fareProductId).groups {
                let defaults = rows.filter {
                    categories.first($0.text(.riderCategoryId))?.int(.isDefaultFareCategory) == 1
                }
                .uniqued { $0.text(.riderCategoryId) }
                guard defaults.count > 1 else { continue }
                let (first, second) = (defaults[0], defaults[1])
                found.add(
                    at: second.spot(.riderCategoryId),
                    [
                        "fareProductId": first.string(.fareProductId), "csvRowNumber1": first.line,
                        "csvRowNumber2": second.line,
                        "riderCategoryId1": first.string(.riderCategoryId),
                        "riderCategoryId2": second.string(.riderCategoryId),
                    ])
            }
        },
        Code.warning(
            "duplicate_fare_media", "Two fare media have the same name and type. Merge them, or tell them apart."
        ).onFeed(needs: [.fareMedia]) { feed, found in
            var firsts: [[Int?]: WrittenRow] = [:]
            for row in feed[.fareMedia] {
                let key = [row.int(.fareMediaName), row.int(.fareMediaType)]
                guard let first = firsts[key] else {
                    firsts[key] = row
                    continue
                }
                found.add(
                    at: row.spot(.fareMediaId),
                    [
                        "csvRowNumber1": first.line, "fareMediaId1": first.string(.fareMediaId),
                        "csvRowNumber2": row.line,
                        "fareMediaId2": row.string(.fareMediaId),
                    ])
            }
        },
        // Riders know a card or an app by its name.
        Code.missingRecommendedField.onRows(of: .fareMedia) { row, found in
            if row.int(.fareMediaType) == 2 || row.int(.fareMediaType) == 4 {
                row.require(.fareMediaName, reportingTo: found)
            }
        },
        Code.missingRequiredField.onRows(of: .fareLegJoinRules, having: [.fromStopId, .toStopId]) { row, found in
            row.require(.fromStopId, reportingTo: found)
            row.require(.toStopId, reportingTo: found)
        },
    ]

    private static let transfers: [Rule] = [
        Code.error(
            "fare_transfer_rule_duration_limit_without_type",
            "A duration_limit does not say how it is measured. Fill in duration_limit_type."
        ).onRows(of: .fareTransferRules, having: [.durationLimit]) { row, found in
            if !row.has(.durationLimitType) { found.add(at: row.spot(.durationLimit), ["csvRowNumber": row.line]) }
        },
        Code.error(
            "fare_transfer_rule_duration_limit_type_without_duration_limit",
            "A duration_limit_type has no limit. Fill in duration_limit, or leave both blank."
        ).onRows(of: .fareTransferRules, having: [.durationLimitType]) { row, found in
            if !row.has(.durationLimit) { found.add(at: row.spot(.durationLimitType), ["csvRowNumber": row.line]) }
        },
        Code.error(
            "fare_transfer_rule_without_transfer_count",
            "A transfer within one leg group has no transfer_count. Fill it in, with -1 for no limit."
        ).onRows(of: .fareTransferRules) { row, found in
            if row.isWithinLegGroup, !row.has(.transferCount) { found.add(row, .transferCount) }
        },
        Code.error(
            "fare_transfer_rule_with_forbidden_transfer_count",
            "A transfer between two leg groups has a transfer_count. Leave it blank."
        ).onRows(of: .fareTransferRules, having: [.transferCount]) { row, found in
            if !row.isWithinLegGroup { found.add(at: row.spot(.transferCount), ["csvRowNumber": row.line]) }
        },
        Code.error(
            "fare_transfer_rule_invalid_transfer_count",
            "A transfer_count is out of range. Give 1 or more, or -1 for no limit."
        ).onRows(of: .fareTransferRules) { row, found in
            if row.isWithinLegGroup, let count = row.int(.transferCount), count < 1, count != -1 {
                found.add(row, .transferCount)
            }
        },
    ]

    private static let timeframes: [Rule] = [
        Code.error(
            "timeframe_only_start_or_end_time_specified",
            "A timeframe has only one of its two times. Give both, or neither for the whole day."
        ).onRows(of: .timeframes) { row, found in
            if row.has(.startTime) != row.has(.endTime) { found.add(row, row.has(.startTime) ? .endTime : .startTime) }
        },
        Code.error(
            "timeframe_start_or_end_time_greater_than_twenty_four_hours",
            "A timeframe runs past 24:00:00. Split it at midnight."
        ).onRows(of: .timeframes) { row, found in
            for field in [FieldName.startTime, .endTime] where row.int(field) ?? 0 > 24 * 3600 {
                found.add(
                    at: row.spot(field), ["csvRowNumber": row.line, "fieldName": field.name, "time": row.string(field)])
            }
        },
        Code.error(
            "timeframe_overlap",
            "Two timeframes of one group and service overlap. End one no later than the next starts."
        ).onFeed(needs: [.timeframes]) { feed, found in
            for group in feed[.timeframes].index(by: .timeframeGroupId).groups {
                let services = Dictionary(grouping: group) { $0.text(.serviceId) }
                for rows in services.values.ordered(by: { $0[0].line < $1[0].line }) {
                    TripRules.reportOverlaps(among: rows, naming: [.timeframeGroupId, .serviceId], to: found)
                }
            }
        },
    ]
}

extension WrittenRow {
    fileprivate var isWithinLegGroup: Bool { has(.fromLegGroupId) && text(.fromLegGroupId) == text(.toLegGroupId) }
}
