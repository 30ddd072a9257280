import TransitModel

/// Routes' names, colours and networks.
enum RouteRules {
    static let all: [Rule] = names + others

    private static let names: [Rule] = [
        Code.error(
            "route_both_short_and_long_name_missing",
            "A route has no name. Fill in route_short_name or route_long_name."
        ).onRows(of: .routes) { route, found in
            if !route.has(.routeShortName), !route.has(.routeLongName) { found.add(route, .routeId) }
        },
        Code.warning(
            "route_short_name_too_long", "A short name has over 12 characters. Shorten it, or make it the long name."
        ).onRows(of: .routes) { route, found in
            if route.string(.routeShortName).utf16.count > 12 { found.add(route, .routeShortName, .routeId) }
        },
        Code.warning(
            "route_long_name_contains_short_name",
            "A long name begins with the short one, so riders see that twice. Take it out."
        ).onRows(of: .routes, having: [.routeShortName]) { route, found in
            let (short, long) = (route.folded(.routeShortName), route.folded(.routeLongName))
            guard long.hasPrefix(short), long.dropFirst(short.count).first.map(" \t-()".contains) ?? true else {
                return
            }
            found.add(route, .routeLongName, .routeShortName, .routeId)
        },
        Code.warning(
            "same_name_and_description_for_route",
            "A route's description repeats its name. Say something more, or leave it blank."
        ).onRows(of: .routes, having: [.routeDesc]) { route, found in
            let names: [FieldName] = [.routeShortName, .routeLongName]
            guard let name = names.first(where: { route.folded($0) == route.folded(.routeDesc) }) else { return }
            found.add(route, .routeDesc, .routeId, plus: ["specifiedField": name.name])
        },
        Code.warning(
            "duplicate_route_name",
            "Two routes of one agency and type have the same names. Merge them, or tell them apart."
        ).onFeed(needs: [.routes]) { feed, found in
            var firsts: [[Int?]: WrittenRow] = [:]
            for route in feed[.routes] {
                let key = [
                    route.int(.routeShortName), route.int(.routeLongName), route.int(.agencyId),
                    route.routeType?.rawValue,
                ]
                guard let first = firsts[key] else {
                    firsts[key] = route
                    continue
                }
                found.add(
                    at: route.spot(route.has(.routeLongName) ? .routeLongName : .routeShortName),
                    [
                        "csvRowNumber1": first.line, "routeId1": first.string(.routeId), "csvRowNumber2": route.line,
                        "routeId2": route.string(.routeId), "routeShortName": first.string(.routeShortName),
                        "routeLongName": first.string(.routeLongName), "routeTypeValue": first.int(.routeType),
                        "agencyId": first.string(.agencyId),
                    ])
            }
        },
    ]

    private static let others: [Rule] = [
        Code.warning(
            "route_color_contrast",
            "A route's name is hard to read on its colour. Make route_text_color lighter or darker."
        ).onRows(of: .routes) { route, found in
            let (color, textColor) = (
                route.string(.routeColor).uppercased(), route.string(.routeTextColor).uppercased()
            )
            guard let behind = luma(of: color), let text = luma(of: textColor), abs(behind - text) < 72 else { return }
            found.add(
                at: route.spot(.routeTextColor),
                [
                    "routeId": route.string(.routeId), "csvRowNumber": route.line, "routeColor": "#\(color)",
                    "routeTextColor": "#\(textColor)",
                ])
        },
        Code.error(
            "route_networks_specified_in_more_than_one_file",
            "Networks are given in two ways. Take network_id out of routes.txt, or delete the other file."
        ).onFeed(needs: [.routes, .routeNetworks, .networks]) { feed, found in
            for file in [GTFSFile.routeNetworks, .networks]
            where feed.has(file) && feed[.routes].slot(of: .networkId) != nil {
                found.add(
                    at: Spot(file: file.fileName, field: FieldName.networkId.name),
                    [
                        "fieldName": FieldName.networkId.name, "fileNameA": GTFSFile.routes.fileName,
                        "fileNameB": file.fileName,
                    ])
            }
        },
    ]

    /// Brightness by Rec. 601, from 0 to 255.
    private static func luma(of color: String) -> Int? {
        guard let value = Int(color, radix: 16) else { return nil }
        let (red, green, blue) = (Double(value >> 16), Double(value >> 8 & 0xFF), Double(value & 0xFF))
        return Int(0.30 * red + 0.59 * green + 0.11 * blue)
    }
}
