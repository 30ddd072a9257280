import TransitModel
import TransitQuery
import TransitStore

/// Tells which trips of one feed pass a filter. Trips of one pattern share their route and their stops, so those are
/// tested once for each pattern.
final class TripPicker {
    /// Whether any trip has passed the tests of route and place, whatever its dates.
    var hasPassedPattern: Bool { verdicts.values.contains(true) }

    private let source: StoredSource
    private let choice: TripChoice
    private let patterns: [TripKey: PatternKey]
    private let readPlaces: (TripKey) throws -> [FeedRow]
    /// The ids of the places in the filter's box, and of those in its areas. A trip has to call at one of each.
    private let placeSets: [Set<ExactText>]
    /// Nil where the filter has no dates.
    private let runningServices: Set<ExactText>?
    private var verdicts: [PatternKey: Bool] = [:]

    init(_ choice: TripChoice, in source: StoredSource) throws {
        self.source = source
        self.choice = choice
        patterns = try source.schedule.tables.runs.patternsByTrip(in: source.feed.key)
        readPlaces = source.stopTimeReader(columns: ["stop_id", "location_group_id", "location_id"])
        placeSets = try choice.regions.map { try Self.places(in: $0, of: source) }
        runningServices = choice.hasDates ? try Self.services(runningOn: choice.dates, in: source) : nil
    }

    /// Nil for a trip with no stop times, which no cut keeps.
    func pattern(of trip: TripKey) -> PatternKey? {
        patterns[trip]
    }

    func passesRouteAndPlace(_ trip: TripKey) throws -> Bool {
        guard let pattern = patterns[trip] else { return false }
        if let known = verdicts[pattern] { return known }
        let verdict = try isOnChosenRoute(pattern) && callsInRegions(trip)
        verdicts[pattern] = verdict
        return verdict
    }

    func passesDates(_ trip: FeedRow) -> Bool {
        guard let runningServices else { return true }
        return trip.text("service_id").map(runningServices.contains) ?? false
    }

    private func isOnChosenRoute(_ pattern: PatternKey) throws -> Bool {
        guard let routes = choice.routes else { return true }
        return try source.schedule.patterns[pattern].route.map { routes.contains($0.key) } ?? false
    }

    private func callsInRegions(_ trip: TripKey) throws -> Bool {
        guard !placeSets.isEmpty else { return true }
        let called = try readPlaces(trip).flatMap { $0.cells.compactMap(ExactText.init(cell:)) }
        return placeSets.allSatisfy { called.contains(where: $0.contains) }
    }

    private static func services(runningOn dates: ClosedRange<CivilDate>, in source: StoredSource) throws
        -> Set<ExactText>
    {
        let running = try source.schedule.tables.services.ids(in: source.feed.key).filter { service in
            let first = try source.schedule.calendars[service.key].firstRunningDay(from: dates.lowerBound.dayNumber)
            return first.map { $0 <= dates.upperBound.dayNumber } ?? false
        }
        return Set(running.map { ExactText($0.id) })
    }

    /// The stops in a region, the groups that have one of them, and the on-demand zones that reach into it.
    private static func places(in region: any CutRegion, of source: StoredSource) throws -> Set<ExactText> {
        var places: Set<ExactText> = []
        try source.forEachRow(of: GTFSFile.stops.name, columns: ["stop_id", "stop_lat", "stop_lon"]) { row in
            guard let id = row.text("stop_id"), let position = row.stopPosition else { return }
            if region.contains(position) { places.insert(id) }
        }
        try source.forEachRow(of: GTFSFile.locationGroupStops.name, columns: ["location_group_id", "stop_id"]) { row in
            guard let group = row.text("location_group_id"), let stop = row.text("stop_id") else { return }
            if places.contains(stop) { places.insert(group) }
        }
        for zone in try source.locations()?.features() ?? [] {
            guard let geometry = try GeoJSONReader().geometry(in: zone.json) else { continue }
            if region.overlaps(geometry) { places.insert(ExactText(zone.id)) }
        }
        return places
    }
}
