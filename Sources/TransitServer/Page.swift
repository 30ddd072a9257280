import TransitHTTPServer

/// The files of the folder `Assets`, which the build embeds.
enum Page {
    private static let files: [Substring: [UInt8]] = [
        "address.js": PackageResources.address_js,
        "api.js": PackageResources.api_js,
        "backdrop.js": PackageResources.backdrop_js,
        "base.css": PackageResources.base_css,
        "board.js": PackageResources.board_js,
        "departures.js": PackageResources.departures_js,
        "dom.js": PackageResources.dom_js,
        "finder.js": PackageResources.finder_js,
        "icon.svg": PackageResources.icon_svg,
        "index.html": PackageResources.index_html,
        "itinerary.js": PackageResources.itinerary_js,
        "journeys.css": PackageResources.journeys_css,
        "labels.js": PackageResources.labels_js,
        "main.js": PackageResources.main_js,
        "map.js": PackageResources.map_js,
        "nearby.js": PackageResources.nearby_js,
        "notices.js": PackageResources.notices_js,
        "places.js": PackageResources.places_js,
        "plan.js": PackageResources.plan_js,
        "previews.js": PackageResources.previews_js,
        "rows.js": PackageResources.rows_js,
        "saved.js": PackageResources.saved_js,
        "stops.css": PackageResources.stops_css,
        "stops.js": PackageResources.stops_js,
        "theme.js": PackageResources.theme_js,
        "time.js": PackageResources.time_js,
        "trip.js": PackageResources.trip_js,
        "wall.css": PackageResources.wall_css,
        "wall.js": PackageResources.wall_js,
        "watch.js": PackageResources.watch_js,
    ]

    private static let types: [Substring: String] = [
        "html": MediaType.html, "js": "text/javascript; charset=utf-8", "css": "text/css; charset=utf-8",
        "svg": MediaType.svg, "webmanifest": "application/manifest+json",
    ]

    /// Only the page's own files run, and no text can be assigned as markup.
    private static let policy: String = """
        default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
        manifest-src 'self'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'
        """

    static func file(at path: Substring, frameAncestors: String) -> ServerReply? {
        let name = path == "/" ? "index.html" : path.dropFirst()
        guard let body = files[name], let type = name.split(separator: ".").last.flatMap({ types[$0] }) else {
            return nil
        }
        var reply = ServerReply(type: type, body: body)
        reply.headers.append(("Content-Security-Policy", "\(policy); frame-ancestors \(frameAncestors)"))
        return reply
    }
}
