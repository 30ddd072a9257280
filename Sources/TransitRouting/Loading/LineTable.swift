import TransitModel
import TransitQuery
import TransitStore

/// The lines of a timetable and their lanes, each read when it is first asked for.
///
/// A run that has changed leaves its pattern and becomes a line of its own, so it may overtake, skip stops and use other
/// platforms.
final class LineTable {
    /// A service date, and where its lanes are kept.
    struct Day {
        let serviceDay: ServiceDay
        fileprivate let place: Int
    }

    /// Where a line's lanes come from.
    private enum Source {
        case oneRun
        case manyRuns(PatternRuns)
        indirect case changed(Run)
    }

    private final class PatternRuns {
        let pattern: WholePattern
        /// Dates on which the same services run, as weekdays mostly are, share their lanes.
        var lanesOfServices: [(isRunning: [Bool], lanes: ArenaArray<Lane>)] = []

        init(_ pattern: WholePattern) {
            self.pattern = pattern
        }
    }

    /// Stands for a pattern that cannot be ridden, or whose mode is not wanted.
    private static let noLine: LineIndex = LineIndex(-2)

    let filter: TripFilter
    /// The lanes of the runs that are not as scheduled.
    private(set) var changedLanes: [DatedLane] = []
    /// They do not depend on the time, so all questions about one place share them.
    var bounds: Recent<LowerBounds> = Recent(capacity: 4)
    private let usesWheelchair: Bool
    private let stops: StopLoader
    private let rules: TransferRuleLoader
    private unowned let schedule: Schedule
    private let arena: Arena = Arena()
    private var builder: LaneBuilder = LaneBuilder()
    private var zones: [ServiceZone] = []
    private var sources: [Source] = []
    /// Those of the lines that have one run.
    private var services: [ServiceKey] = []
    private var indexOfService: KeyMap<ServicesTable, ServiceKey> = KeyMap()
    private var placeOfDate: [CivilDate: Int] = [:]
    private var links: Directed<[LaneRun: [SeatedLink]]> = Directed { _ in [:] }
    private var withdrawn: [PatternKey: [CivilDate: Set<StoredRun>]] = [:]
    private var changedAtStop: [StopIndex: [LineIndex]] = [:]
    private var changedOfRun: [RunID: [DatedLane]] = [:]
    // A search reads these at every step, so access is not checked. No change to one calls out.
    @exclusivity(unchecked) private var lines: [ArenaReference<Line>] = []
    @exclusivity(unchecked) private var lineOfPattern: KeyMap<PatternsTable, Line> = KeyMap()
    @exclusivity(unchecked) private var linesAtStop: IndexMap<RoutingStop, ArenaArray<LineAtStop>?> = IndexMap(
        default: nil)
    /// By `Day.place`.
    @exclusivity(unchecked) private var lanesOnDay: [IndexMap<Line, ArenaArray<Lane>?>] = []
    @exclusivity(unchecked) private var runsOnDay: [IndexMap<ServiceKey, Bool?>] = []

    init(filter: TripFilter, usesWheelchair: Bool, stops: StopLoader, rules: TransferRuleLoader, schedule: Schedule) {
        self.filter = filter
        self.usesWheelchair = usesWheelchair
        self.stops = stops
        self.rules = rules
        self.schedule = schedule
    }

    /// How many have been read.
    var count: Int { lines.count }

    subscript(line: LineIndex) -> Line { lines[line.offset].value }

    func lines(at stop: StopIndex) throws -> ArenaArray<LineAtStop> {
        if let known = linesAtStop[stop] { return known }
        try schedule.checkCancellation()
        let scheduled = try schedule.stopOutlines.patternKeys(at: stops[stop].key).compactMap(line(ofPattern:))
        let all = changedAtStop.isEmpty ? scheduled : scheduled + (changedAtStop[stop] ?? [])
        let found = arena.array(count: all.count) { LineAtStop(self[all[$0]], at: stop) }
        linesAtStop[stop] = found
        return found
    }

    /// The dates on which a zone's runs may be under way within some Unix times, earliest first.
    func days(in zone: TypedIndex<ServiceZone>, touching window: Range<Int>) -> [Day] {
        zones[zone].feed.serviceDays(touching: window, in: zones[zone].rules).map(day)
    }

    func days(of line: Line, touching window: Range<Int>) -> [Day] {
        switch line.dates {
        case .only(let day): Array(day)
        case .inZone(let zone): days(in: zone, touching: window)
        }
    }

    @inline(__always)
    func lanes(of index: LineIndex, on day: Day) throws -> DatedLanes {
        let line = lines[index.offset]
        let lanes: ArenaArray<Lane> =
            if let only = line.value.onlyRun {
                try runs(only.service, on: day) ? only.lanes : ArenaArray()
            } else {
                try lanesOnDay[day.place][index] ?? loadLanes(of: index, on: day)
            }
        return DatedLanes(lanes: lanes, line: line, day: day.serviceDay)
    }

    @inline(__always)
    func runs(_ service: TypedIndex<ServiceKey>, on day: Day) throws -> Bool {
        try runsOnDay[day.place][service] ?? loadService(service, on: day)
    }

    /// Nil for a line that is as scheduled.
    func changedRun(of line: LineIndex) -> Run? {
        if case .changed(let run) = sources[line.offset] { run } else { nil }
    }

    // MARK: Staying seated

    /// The rules that have one of a line's trips on their near side, by that trip.
    func seatedRules(of line: Line, going direction: Direction) throws -> [TripKey: [SeatedRule]] {
        guard line.hasSeatedRules, let pattern = line.patternKey else { return [:] }
        return try schedule.links.rules(on: pattern, as: direction.nearSide)
    }

    /// The runs that the vehicle of a run goes on as, or going backward, those that it came as. They are the
    /// timetable's `SeatedLinks`, without those that changed times or the filter rule out.
    func links(of run: LaneRun, going direction: Direction) throws -> [SeatedLink] {
        if let known = links[direction][run] { return known }
        try schedule.checkCancellation()
        var found: [SeatedLink] = []
        for link in try run.id.map({ try schedule.links.links(of: $0, as: direction.nearSide) }) ?? [] {
            guard let exit = run.dated.line.stop(atPosition: link.position),
                run.dated.continues(from: exit, going: direction.reversed)
            else { continue }
            for dated in try lanes(thatMayHold: link.other) {
                guard let entry = dated.line.stop(atPosition: link.other.position),
                    dated.continues(from: entry, going: direction),
                    let place = dated.lane.runs.firstIndex(of: link.other.id.stored)
                else { continue }
                let next = LaneRun(dated: dated, place: place)
                let isInTime =
                    direction == .forward
                    ? run.arrival(at: exit) <= next.departure(at: entry)
                    : next.arrival(at: entry) <= run.departure(at: exit)
                if isInTime {
                    found.append(SeatedLink(exit: exit, next: next, entry: entry, isByBlock: link.isByBlock))
                }
            }
        }
        links[direction][run] = found
        return found
    }

    private func lanes(thatMayHold halt: SeatedLinks.Halt) throws -> [DatedLane] {
        if let changed = changedOfRun[halt.id] { return changed }
        guard let line = try line(ofPattern: halt.id.patternKey) else { return [] }
        return Array(try lanes(of: line, on: day(halt.day)))
    }

    // MARK: Changes

    /// A table of the same stops, with a timetable's changes laid over it.
    func changed(by timetable: Timetable) throws -> LineTable {
        let table = LineTable(
            filter: filter, usesWheelchair: usesWheelchair, stops: stops, rules: rules, schedule: schedule)
        for run in try timetable.changedRuns() + timetable.addedRuns {
            if let id = run.id { table.withdrawn[id.patternKey, default: [:]][id.date, default: []].insert(id.stored) }
            guard run.state == .running, filter.allows(run.trip.route),
                try !usesWheelchair || StepFree(code: timetable.wheelchairAccessible(run)) != .no
            else { continue }
            for group in RideTimes(run).groups() { try table.add(group, of: run) }
        }
        return table
    }

    private func add(_ group: RideTimes.Group, of run: Run) throws {
        let (day, span) = (day(run.day), group.span(on: run.day))
        let line = try addLine(
            through: group.stops, pattern: run.id?.patternKey, route: run.trip.route?.key,
            dates: .only(arena.array([day])), span: span, departingOnOtherLine: group.foreignDepartures)
        let lanes = arena.array([group.lane(runs: run.id.map { [$0.stored] } ?? [], on: run.day, in: arena)])
        let dated = DatedLane(lanes.reference(at: 0), of: line, on: run.day)
        sources.append(.changed(run))
        lanesOnDay[day.place][line.value.index] = lanes
        changedLanes.append(dated)
        if let id = run.id { changedOfRun[id, default: []].append(dated) }
        for here in line.value.stops where changedAtStop[here.stop]?.last != line.value.index {
            changedAtStop[here.stop, default: []].append(line.value.index)
        }
    }

    // MARK: Reading

    private func day(_ day: ServiceDay) -> Day {
        if let place = placeOfDate[day.date] { return Day(serviceDay: day, place: place) }
        placeOfDate[day.date] = lanesOnDay.count
        lanesOnDay.append(IndexMap(default: nil))
        runsOnDay.append(IndexMap(default: nil))
        return Day(serviceDay: day, place: lanesOnDay.count - 1)
    }

    private func line(ofPattern key: PatternKey) throws -> LineIndex? {
        if let known = lineOfPattern[key] { return known == Self.noLine ? nil : known }
        let line = try addLine(ofPattern: key)
        lineOfPattern.set(line ?? Self.noLine, for: key)
        return line
    }

    private func addLine(ofPattern key: PatternKey) throws -> LineIndex? {
        let pattern = try schedule.packedPatterns.whole(key, takingWheelchairs: usesWheelchair)
        guard pattern.stops.count > 1,
            try !filter.narrowsRoutes || filter.allows(pattern.routeKey.map { try schedule.routes[$0] })
        else { return nil }
        let zone = try zone(pattern.zoneKey)
        guard withdrawn[key] == nil, let only = try pattern.runs.onlyRun(), let service = only.run.serviceKey else {
            let (earliest, latest) = (zones[zone].feed.earliestSeconds, zones[zone].feed.latestSeconds)
            let line = try addLine(
                through: pattern.stops, pattern: key, route: pattern.routeKey, dates: .inZone(zone),
                span: earliest...max(earliest, latest))
            sources.append(.manyRuns(PatternRuns(pattern)))
            return line.value.index
        }
        // One trip of ten days makes its feed's span that long. A line of one run is cheap to read, and gets its own.
        try builder.read([only], along: pattern, from: schedule.tables.timings)
        let lanes = builder.lanes(in: arena)
        let spans = lanes.lazy.map { $0.span }
        guard let first = spans.map({ $0.lowerBound }).min(), let last = spans.map({ $0.upperBound }).max() else {
            return nil
        }
        let serviceIndex = indexOfService[service] ?? services.add(service)
        indexOfService.set(serviceIndex, for: service)
        let line = try addLine(
            through: pattern.stops, pattern: key, route: pattern.routeKey, dates: .inZone(zone), span: first...last,
            onlyRun: (serviceIndex, lanes))
        sources.append(.oneRun)
        return line.value.index
    }

    private func addLine(
        through timed: [TimedStop], pattern: PatternKey?, route: RouteKey?, dates: Line.Dates, span: ClosedRange<Int>,
        onlyRun: (TypedIndex<ServiceKey>, ArenaArray<Lane>)? = nil, departingOnOtherLine: [Int] = []
    ) throws -> ArenaReference<Line> {
        let circling = timed.placesThatLeadOnlyBack
        var hasVehicleRules = false
        let lineStops: ArenaArray<LineStop> = try arena.array(count: timed.count) { place in
            let (call, stop) = (timed[place], try stops.index(of: timed[place].stopKey))
            let isUsable = !usesWheelchair || stops[stop].wheelchairAccess != .no
            // Rows without a time may come before or after these, so the ends of a line are not always a trip's.
            let canBoard = call.canBoard && place < timed.count - 1 && !circling.contains(place)
            var here = LineStop(
                stop, position: call.position,
                canEnter: Directed(forward: isUsable && canBoard, backward: isUsable && call.canAlight && place > 0))
            here.departsOnOtherLine = departingOnOtherLine.contains(place)
            guard rules.namesStops else { return here }
            here.tellsVehiclesApart = try Directed { try rules.tellVehiclesApart(at: stops[stop], going: $0) }
            hasVehicleRules = hasVehicleRules || here.tellsVehiclesApart.forward || here.tellsVehiclesApart.backward
            return here
        }
        let mayHaveBlocks: Bool =
            if case .inZone(let zone) = dates {
                zones[zone].mayHaveBlocks
            } else {
                try pattern.map { try schedule.links.mayHaveBlocks(in: $0.feed) } ?? false
            }
        let hasSeatedRules = try pattern.map { key in
            try rules.namesTrips
                && !(schedule.links.rules(on: key, as: .from).isEmpty && schedule.links.rules(on: key, as: .to).isEmpty)
        }
        let line = Line(
            index: LineIndex(lines.count), stops: lineStops, patternKey: pattern, routeKey: route, dates: dates,
            span: span, mayHaveBlocks: mayHaveBlocks, hasSeatedRules: hasSeatedRules ?? false,
            hasVehicleRules: hasVehicleRules, onlyRun: onlyRun)
        let reference = arena.array(count: 1) { _ in line }.reference(at: 0)
        lines.append(reference)
        return reference
    }

    private func loadService(_ service: TypedIndex<ServiceKey>, on day: Day) throws -> Bool {
        let runs = try schedule.calendars[services[service]].runs(on: day.serviceDay.date)
        runsOnDay[day.place][service] = runs
        return runs
    }

    private func loadLanes(of index: LineIndex, on day: Day) throws -> ArenaArray<Lane> {
        // A changed run's one date got its lane when it was added.
        guard case .manyRuns(let source) = sources[index.offset] else { return ArenaArray() }
        let date = day.serviceDay.date
        let absent = self[index].patternKey.flatMap { withdrawn[$0]?[date] } ?? []
        let isRunning = try source.pattern.runs.serviceKeys.map { try schedule.calendars[$0].runs(on: date) }
        let lanes: ArenaArray<Lane>
        if absent.isEmpty, let shared = source.lanesOfServices.first(where: { $0.isRunning == isRunning }) {
            lanes = shared.lanes
        } else {
            try schedule.checkCancellation()
            var runs = try source.pattern.runs.runs(ofServices: isRunning)
            if !absent.isEmpty { runs.removeAll { absent.contains($0.run) } }
            try builder.read(runs, along: source.pattern, from: schedule.tables.timings)
            lanes = builder.lanes(in: arena)
            if absent.isEmpty { source.lanesOfServices.append((isRunning, lanes)) }
        }
        lanesOnDay[day.place][index] = lanes
        return lanes
    }

    private func zone(_ key: ZoneKey) throws -> TypedIndex<ServiceZone> {
        if let known = zones.firstIndex(where: { $0.key == key }) { return TypedIndex(known) }
        return zones.add(
            try ServiceZone(
                key: key, rules: schedule.zones[key], feed: schedule.feeds.feed(of: key),
                mayHaveBlocks: schedule.links.mayHaveBlocks(in: key.feed)))
    }
}

extension [TimedStop] {
    /// The places from which riders can get off only where they got on. No board lists those, so nobody boards there.
    fileprivate var placesThatLeadOnlyBack: [Int] {
        guard let last = lastIndex(where: { $0.canAlight }) else { return [] }
        let elsewhere = self[..<last].lastIndex { $0.canAlight && $0.stopKey != self[last].stopKey }
        return ((elsewhere ?? 0)..<last).filter { self[$0].stopKey == self[last].stopKey }
    }
}
