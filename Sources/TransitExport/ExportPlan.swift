import TransitModel
import TransitQuery
import TransitStore

/// What an export is to write: the chosen feeds, each cut by the filter, and merged if there are several.
struct ExportPlan {
    /// The codes of the notices that say that a feed's zone was given to its import.
    private static let zoneNotices: [String] = [NoticeKind.timeZoneSupplied, .timeZoneReplaced].map { $0.rawValue }

    let source: any FeedSource
    /// With fixed dates.
    let filter: FeedFilter
    private let feeds: [StoredSource]
    private var renamedIDCount: Int = 0
    private var warnings: [String] = []

    /// `editedFeeds` are those in which a draft has left loose ends.
    init(feeds names: [String], filter: FeedFilter, editedFeeds: [String], in schedule: Schedule) throws {
        let named = try names.map { try schedule.feeds.one(named: $0) }.uniqued(by: \.key)
        let chosen = named.isEmpty ? [try schedule.feeds.one(named: nil)] : named
        feeds = try chosen.map { try StoredSource($0, in: schedule) }
        let choice = try TripChoice(filter, in: chosen, of: schedule)
        self.filter = choice.filter
        var parts = filter.keepsAll ? feeds : try Self.cut(feeds, by: choice, in: schedule)
        for index in parts.indices where parts[index].cut == nil && editedFeeds.contains(parts[index].feed.name) {
            parts[index].cut = try Cutter.cutLooseEnds(of: parts[index])
        }
        for feed in chosen where !parts.contains(where: { $0.feed.key == feed.key }) {
            warnings.append("no trip of \"\(feed.name)\" passes the filter, so that feed is left out")
        }
        for (subject, routes) in choice.namedAgencies + choice.namedRoutes
        where !routes.contains(where: { Self.isKept($0, in: parts) }) {
            warnings.append("no trip of \(subject) passes the filter, so it is left out")
        }
        for (subject, routes) in choice.namedRoutes {
            let modes = routes.filter { Self.isKept($0, in: parts) }.map(\.row.mode.rawValue).uniqued()
            guard modes.count > 1 else { continue }
            warnings.append(
                "\(subject) is kept as \(modes.joined(separator: " and as ")); \(setting: .modes) picks one")
        }
        let edited = try parts.map(EditedFeed.init(keepingTheMeaningOf:))
        guard parts.count > 1 else {
            source = edited[0]
            warnings += edited[0].warnings
            if try schedule.tables.notices.notices(of: parts[0].feed).contains(where: {
                Self.zoneNotices.contains($0.code)
            }) {
                warnings.append(
                    "the feed lacks a valid time zone, so importing the export needs \(setting: .timeZone) too")
            }
            return
        }
        let merged = try MergedFeed(edited)
        source = merged
        renamedIDCount = merged.renamedIDCount
        warnings += try merged.warnings()
    }

    /// `rows` are those that were written.
    func summary(path: String, rows: [String: Int], warnings more: [String] = []) -> ExportSummary {
        var summary = ExportSummary(
            feed: feeds.map(\.feed.name).joined(separator: "+"), path: path)
        (summary.rows, summary.warnings) = (rows, warnings + more)
        guard !filter.keepsAll || feeds.count > 1 else { return summary }
        let stored = Dictionary(feeds.flatMap { $0.rowCounts.map { ($0.key, $0.value) } }, uniquingKeysWith: +)
        summary.droppedRows = stored.dropped(keeping: rows)
        if feeds.count > 1 { summary.renamedIDs = renamedIDCount }
        return summary
    }

    private static func isKept(_ route: StoredRoute, in parts: [StoredSource]) -> Bool {
        let cut = parts.first { $0.feed.name == route.row.feed }?.cut
        return cut?.ids.has(ExactText(route.row.id), as: .route) ?? false
    }

    /// The feeds that have a trip left. There is at least one.
    private static func cut(_ feeds: [StoredSource], by choice: TripChoice, in schedule: Schedule) throws
        -> [StoredSource]
    {
        var parts: [StoredSource] = []
        var isAnyTripInRegions = false
        for var feed in feeds {
            let picker = try TripPicker(choice, in: feed)
            feed.cut = try Cutter.cut(feed, by: picker, dates: choice.dates)
            if feed.cut != nil { parts.append(feed) }
            if picker.hasPassedPattern { isAnyTripInRegions = true }
        }
        guard parts.isEmpty else { return parts }
        throw try choice.nothingLeft(in: feeds.map(\.feed), of: schedule, isAnyTripInRegions: isAnyTripInRegions)
    }
}
