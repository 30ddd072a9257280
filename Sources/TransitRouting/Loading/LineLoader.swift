import TransitModel
import TransitQuery
import TransitStore

/// Reads patterns as lines, and their runs as lanes.
final class LineLoader {
    struct Loaded: Sendable {
        fileprivate(set) var lineTable: LineTable = LineTable()
        /// Nil for a pattern that cannot be ridden, or whose mode is not wanted.
        fileprivate var lineOfPattern: [PatternKey: LineIndex?] = [:]
        fileprivate var runs: IndexMap<Line, PatternRuns?> = IndexMap(default: nil)
        /// Dates on which the same services run, as weekdays mostly are, share their lanes.
        fileprivate var lanesOfServices: [ServicesOfLine: Range<LaneIndex>] = [:]
    }

    fileprivate struct ServicesOfLine: Hashable {
        let line: LineIndex
        let isRunning: [Bool]
    }

    let schedule: Schedule
    let filter: TripFilter
    let usesWheelchair: Bool
    let rules: TransferRuleLoader
    private let stops: StopLoader
    // A search reads this at every step, so access is not checked. No change to it may call out to another loader.
    @exclusivity(unchecked) private(set) var loaded: Loaded
    private var changed: ChangedLines = ChangedLines()

    init(
        _ loaded: Loaded, filter: TripFilter, usesWheelchair: Bool, stops: StopLoader, rules: TransferRuleLoader,
        schedule: Schedule
    ) {
        self.loaded = loaded
        self.filter = filter
        self.usesWheelchair = usesWheelchair
        self.stops = stops
        self.rules = rules
        self.schedule = schedule
    }

    /// Forgets what it has loaded, and from now on loads the runs of a changed timetable.
    func restart(with timetable: Timetable) throws {
        loaded = Loaded()
        changed = try ChangedLines(timetable, addingTo: self)
    }

    func loadLines(at stop: StopIndex) throws {
        guard loaded.lineTable.linesAtStop[stop] == nil else { return }
        let scheduled = try schedule.stopOutlines.patternKeys(at: stops[stop].key).compactMap(line(ofPattern:))
        let lines = (scheduled + (changed.atStop[stop] ?? [])).map { LineAtStop(loaded.lineTable.lines[$0], at: stop) }
        loaded.lineTable.linesAtStop[stop] = lines
    }

    /// Loads them if need be.
    func lanes(thatMayHold id: RunID) throws -> [LaneIndex] {
        let lines = try changed.ofRun[id] ?? line(ofPattern: id.patternKey).map { [$0] } ?? []
        return try lines.flatMap { try lanes(of: $0, on: id.date) }
    }

    /// Loads them if need be.
    func lanes(of line: LineIndex, on date: CivilDate) throws -> Range<LaneIndex> {
        if loaded.lineTable.lanesOnDate[LineTable.LineOnDate(line: line, date: date)] == nil {
            try loadLanes(of: line, on: date)
        }
        return try loaded.lineTable.lanes(of: line, on: date)
    }

    func keep(_ links: [SeatedLink], of run: LaneRun, going direction: Direction) {
        loaded.lineTable.links[direction][run] = links
    }

    func loadLanes(of index: LineIndex, on date: CivilDate) throws {
        let line = loaded.lineTable.lines[index]
        guard case .scheduled(let pattern) = line.source, let runs = loaded.runs[index] else {
            preconditionFailure("the line of a changed run is added together with its lane")
        }
        let services = ServicesOfLine(line: index, isRunning: runs.runningServices(on: date))
        let withdrawn = changed.withdrawn[pattern.key]?[date] ?? []
        if withdrawn.isEmpty, let shared = loaded.lanesOfServices[services] {
            loaded.lineTable.lanesOnDate[LineTable.LineOnDate(line: index, date: date)] = shared
            return
        }
        let lanes = try runs.lanes(
            of: line, services: services.isRunning, without: withdrawn, timings: schedule.tables.timings)
        let added = add(lanes, of: index, on: date)
        if withdrawn.isEmpty { loaded.lanesOfServices[services] = added }
    }

    func addLine(through timed: [TimedStop], source: Line.Source, dates: Line.Dates) throws -> Line {
        let lineStops = try timed.enumerated().map { place, timedStop in
            let index = try stops.index(of: timedStop.stopKey)
            let stop = stops[index]
            let isUsable = stop.wheelchairAccess != .no || !usesWheelchair
            // Rows without a time may come before or after these, so the ends of a line are not always a trip's.
            let canBoard = timedStop.canBoard && BoardingRule.canBoard(at: place, of: timed.count)
            let canAlight = timedStop.canAlight && BoardingRule.canAlight(at: place)
            return LineStop(
                stop: index, position: timedStop.position,
                canEnter: Directed(forward: isUsable && canBoard, backward: isUsable && canAlight),
                tellsVehiclesApart: try Directed { try rules.tellVehiclesApart(at: stop, going: $0) })
        }
        let line = Line(
            index: loaded.lineTable.lines.nextIndex, stops: lineStops, source: source, dates: dates,
            seatedRules: try Directed { direction in
                try source.patternKey.map { try schedule.links.rules(on: $0, as: direction.nearSide) } ?? [:]
            },
            mayHaveBlocks: try source.patternKey.map { try schedule.links.mayHaveBlocks(in: $0.feed) } ?? false)
        loaded.lineTable.lines.append(line)
        return line
    }

    @discardableResult
    func add(_ lanes: [Lane], of line: LineIndex, on date: CivilDate) -> Range<LaneIndex> {
        let first = loaded.lineTable.lanes.nextIndex
        let indexes = first..<first.advanced(by: lanes.count)
        loaded.lineTable.lanes += lanes
        loaded.lineTable.lanesOnDate[LineTable.LineOnDate(line: line, date: date)] = indexes
        return indexes
    }

    /// Nil for a pattern that cannot be ridden, or whose mode is not wanted.
    func line(ofPattern key: PatternKey) throws -> LineIndex? {
        if let known = loaded.lineOfPattern[key] { return known }
        let line = try addLine(of: schedule.patterns[key])
        loaded.lineOfPattern.updateValue(line, forKey: key)
        return line
    }

    private func addLine(of pattern: Pattern) throws -> LineIndex? {
        guard filter.allows(pattern.route) else { return nil }
        let timed = try schedule.timedStops(of: pattern.key)
        guard timed.count > 1 else { return nil }
        let runs = try PatternRuns(pattern, takingWheelchairs: usesWheelchair, in: schedule)
        let line = try addLine(
            through: timed, source: .scheduled(pattern), dates: .inZone(zone(pattern.zoneKey)))
        loaded.runs[line.index] = runs
        return line.index
    }

    private func zone(_ key: ZoneKey) throws -> TypedIndex<ServiceZone> {
        if let known = loaded.lineTable.zones.firstIndex(where: { $0.key == key }) { return TypedIndex(known) }
        let zone = try ServiceZone(key: key, rules: schedule.zones[key], feed: schedule.feeds.feed(of: key))
        return loaded.lineTable.zones.add(zone)
    }
}
