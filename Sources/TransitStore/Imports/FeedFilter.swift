import TransitModel

/// Which part of a feed an import or an export keeps. A trip is kept, whole, if it passes every test that is set.
///
/// All else follows the trips: their stops, stations, shapes, calendars, transfers, fares and translations.
public struct FeedFilter: Sendable, Equatable {
    /// Only trips of these agencies, each an `agency_id` or a name.
    public var agencies: [String]
    /// Only trips on these routes, each a `route_id`, a short name or a long name.
    public var routes: [String]
    /// Only trips of these kinds of vehicle.
    public var modes: [Mode]
    /// Only trips that call in this box.
    public var box: BoundingBox?
    /// Only trips that call in one of these areas.
    public var areas: [NamedArea] = []
    /// No service dates before this one.
    public var firstDate: Day?
    /// No service dates after this one.
    public var lastDate: Day?

    /// With no arguments, it keeps the whole feed.
    public init(
        agencies: [String] = [], routes: [String] = [], modes: [Mode] = [], box: BoundingBox? = nil,
        firstDate: Day? = nil, lastDate: Day? = nil
    ) {
        self.agencies = agencies
        self.routes = routes
        self.modes = modes
        self.box = box
        self.firstDate = firstDate
        self.lastDate = lastDate
    }

    package var keepsAll: Bool { self == FeedFilter() }

    /// Refuses a filter that cannot be right for any feed.
    package func validate() throws {
        try box?.validate()
        for area in areas { try area.validate() }
        for mode in modes { _ = try Mode(parsing: mode.rawValue) }
        // A filter is stored as lines.
        if let name = (agencies + routes).first(where: { $0.utf8.contains(UInt8(ascii: "\n")) }) {
            throw TransitError(
                .invalidArgument, "\"\(name)\" has a line break in it", advice: "Give each agency or route by itself.")
        }
        if let first = firstDate?.fixedDate, let last = lastDate?.fixedDate, last < first {
            throw TransitError(
                .invalidArgument, "the dates end on \(last), before they begin on \(first)",
                advice: "Give the earlier date first.")
        }
    }
}

extension [String: Int] {
    /// Of these counts of rows, by table, what is not among those kept.
    package func dropped(keeping kept: [String: Int]) -> [String: Int] {
        merging(kept.filter { self[$0.key] != nil }, uniquingKeysWith: -).filter { $0.value > 0 }
    }
}

// `option_filter` of `_feeds` has a line for each test, such as `route=7`. It holds an area's polygons and not
// its file's name, so that an update makes the same cut when the file is gone.
extension FeedFilter {
    /// Nil for a filter that keeps all. A date that is not fixed, such as today, matches no stored filter.
    package var storedText: String? {
        let dates = [("first", firstDate), ("last", lastDate)].compactMap { key, day in
            day.map { "\(key)=\($0.fixedDate?.description ?? "")" }
        }
        let edges = box.map { ["box=\($0.south),\($0.west),\($0.north),\($0.east)"] } ?? []
        let polygons: [String] = areas.flatMap(\.polygons).map { rings in
            let texts = rings.map { $0.map { "\($0.latitude),\($0.longitude)" }.joined(separator: " ") }
            return "polygon=" + texts.joined(separator: ";")
        }
        let lines =
            agencies.map { "agency=\($0)" } + routes.map { "route=\($0)" } + modes.map { "mode=\($0.rawValue)" }
        return keepsAll ? nil : (lines + edges + polygons + dates).joined(separator: "\n")
    }

    package init(storedText: String?) {
        let lines = (storedText ?? "").unicodeScalars.split(separator: "\n")
        func values(of key: String) -> [String] {
            let prefix = "\(key)=".unicodeScalars
            return lines.filter { $0.starts(with: prefix) }.map { String($0.dropFirst(prefix.count)) }
        }
        func day(_ key: String) -> Day? {
            values(of: key).first.flatMap { CivilDate($0) }.map(Day.date)
        }
        self.init(
            agencies: values(of: "agency"), routes: values(of: "route"),
            modes: values(of: "mode").map(Mode.init(rawValue:)),
            box: values(of: "box").first.flatMap { Notation.box($0) }, firstDate: day("first"), lastDate: day("last"))
        areas = values(of: "polygon").map { text in
            let rings: [[Coordinate]] = text.split(separator: ";", omittingEmptySubsequences: false).map { ring in
                ring.split(separator: " ").compactMap { Notation.coordinate(String($0)) }
            }
            return NamedArea(name: "", polygons: [rings])
        }
    }
}
