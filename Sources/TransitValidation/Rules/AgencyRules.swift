import TransitModel

/// Agencies and attributions, and the web addresses that stops and routes borrow from them.
enum AgencyRules {
    static let all: [Rule] = consistency + [GTFSFile.agency, .routes, .fareAttributes].flatMap(idRules) + addresses

    private static let consistency: [Rule] = [
        Code.error(
            "inconsistent_agency_timezone",
            "Agencies have different time zones. Give them one, and use stop_timezone for stops elsewhere."
        ).onFeed(needs: [.agency]) { feed, found in
            reportDissent(in: .agencyTimezone, among: Array(feed[.agency]), to: found) { $0.string(.agencyTimezone) }
        },
        Code.warning(
            "inconsistent_agency_lang",
            "Agencies have different languages. Give them one, and put others in translations.txt."
        ).onFeed(needs: [.agency]) { feed, found in
            let agencies = feed[.agency].filter { $0.has(.agencyLang) }
            reportDissent(in: .agencyLang, among: agencies, to: found) { $0.folded(.agencyLang) }
        },
        Code.warning(
            "attribution_without_role", "An attribution has no role. Set is_producer, is_operator or is_authority to 1."
        ).onRows(of: .attributions) { row, found in
            if ![FieldName.isProducer, .isOperator, .isAuthority].contains(where: { row.int($0) == 1 }) {
                found.add(row, .attributionId)
            }
        },
    ]

    /// Reports each agency whose value is not the first one's.
    private static func reportDissent(
        in field: FieldName, among agencies: [WrittenRow], to found: Tally, value: (WrittenRow) -> String
    ) {
        guard let expected = agencies.first.map(value) else { return }
        for agency in agencies where value(agency) != expected {
            found.add(
                at: agency.spot(field), ["csvRowNumber": agency.line, "expected": expected, "actual": value(agency)])
        }
    }

    /// An `agency_id` is required where there are several agencies, and recommended where there is one.
    private static func idRules(of file: GTFSFile) -> [Rule] {
        [
            Code.error(
                "missing_required_agency_id", "The feed has several agencies, and a row names none. Fill in agency_id."
            ).onFeed(needs: [.agency, file]) { feed, found in
                for row in feed[file] where feed[.agency].count > 1 && !row.has(.agencyId) {
                    let name = row.has(.agencyName) ? row.string(.agencyName) : nil
                    found.add(
                        at: row.spot(.agencyId),
                        ["filename": file.fileName, "csvRowNumber": row.line, "agencyName": name])
                }
            },
            Code.missingRecommendedField.onFeed(needs: [.agency, file]) { feed, found in
                for row in feed[file] where feed[.agency].count == 1 { row.require(.agencyId, reportingTo: found) }
            },
        ]
    }

    private static let addresses: [Rule] = [
        Code.warning(
            "same_route_and_agency_url",
            "A route's URL is its agency's. Link to the route's own page, or leave it blank."
        ).onFeed(needs: [.agency, .routes, .stops]) { feed, found in
            forEachPair(feed[.routes], .routeUrl, sharing: .agencyUrl, of: feed[.agency]) { route, agency in
                found.add(
                    at: route.spot(.routeUrl),
                    [
                        "routeCsvRowNumber": route.line, "routeId": route.string(.routeId),
                        "agencyName": agency.string(.agencyName),
                        "routeUrl": route.string(.routeUrl), "agencyCsvRowNumber": agency.line,
                    ])
            }
        },
        Code.warning(
            "same_stop_and_agency_url", "A stop's URL is an agency's. Link to the stop's own page, or leave it blank."
        ).onFeed(needs: [.agency, .routes, .stops]) { feed, found in
            forEachPair(feed[.stops], .stopUrl, sharing: .agencyUrl, of: feed[.agency]) { stop, agency in
                found.add(
                    at: stop.spot(.stopUrl),
                    [
                        "stopCsvRowNumber": stop.line, "stopId": stop.string(.stopId),
                        "agencyName": agency.string(.agencyName),
                        "stopUrl": stop.string(.stopUrl), "agencyCsvRowNumber": agency.line,
                    ])
            }
        },
        Code.warning(
            "same_stop_and_route_url", "A stop's URL is a route's. Link to the stop's own page, or leave it blank."
        ).onFeed(needs: [.agency, .routes, .stops]) { feed, found in
            forEachPair(feed[.stops], .stopUrl, sharing: .routeUrl, of: feed[.routes]) { stop, route in
                found.add(
                    at: stop.spot(.stopUrl),
                    [
                        "stopCsvRowNumber": stop.line, "stopId": stop.string(.stopId), "stopUrl": stop.string(.stopUrl),
                        "routeId": route.string(.routeId), "routeCsvRowNumber": route.line,
                    ])
            }
        },
    ]

    private static func forEachPair(
        _ table: WrittenTable, _ field: FieldName, sharing otherField: FieldName, of other: WrittenTable,
        _ body: (WrittenRow, WrittenRow) -> Void
    ) {
        let owners = Dictionary(grouping: other.filter { $0.has(otherField) }) { $0.folded(otherField) }
        for row in table where row.has(field) {
            for owner in owners[row.folded(field)] ?? [] { body(row, owner) }
        }
    }
}

extension WrittenRow {
    /// For comparing texts whatever their case.
    func folded(_ field: FieldName) -> String { string(field).lowercased() }
}
