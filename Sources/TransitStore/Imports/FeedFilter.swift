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
