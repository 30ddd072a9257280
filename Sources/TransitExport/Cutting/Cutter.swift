import TransitModel
import TransitQuery
import TransitSQLite
import TransitStore

/// Works out a `Cut`: it picks the trips, and then goes from table to table, keeping what the rows so far need.
final class Cutter {
    private let source: StoredSource
    private var cut: Cut

    private var ids: IDSets { cut.ids }

    private init(_ source: StoredSource, dates: ClosedRange<CivilDate>) {
        self.source = source
        cut = Cut(dates: dates)
    }

    /// Nil where no trip passes. `source` is a whole feed.
    static func cut(_ source: StoredSource, by picker: TripPicker, dates: ClosedRange<CivilDate>) throws -> Cut? {
        let cutter = Cutter(source, dates: dates)
        try cutter.keepTrips(pickedBy: picker)
        guard cutter.cut.keepsRows(of: GTFSFile.trips.name) else { return nil }
        try cutter.keepRoutes()
        try cutter.keepPlaces()
        return try cutter.finish(keepingEveryText: false)
    }

    /// For a feed from which edits have taken trips. Keeps every trip, route and place, and what those still need.
    static func cutLooseEnds(of source: StoredSource) throws -> Cut {
        let cutter = Cutter(source, dates: Cut.allDates)
        try cutter.keep(GTFSFile.trips.name, reading: ["service_id", "trip_id", "shape_id"]) { _ in true }
        try cutter.keepUsed(.frequencies, .trip)
        cutter.cut.ids[.route] = try source.texts(in: "route_id", of: GTFSFile.routes.name)
        cutter.cut.ids[.place].formUnion(try source.locations()?.features().map { ExactText($0.id) } ?? [])
        try cutter.keepShapes()
        try cutter.keepRoutes()
        for file in [GTFSFile.stops, .pathways, .levels, .locationGroups, .locationGroupStops, .bookingRules] {
            try cutter.keep(file.name) { _ in true }
        }
        try cutter.keep(GTFSFile.transfers.name, namingOnlyKept: [.route, .trip])
        return try cutter.finish(keepingEveryText: true)
    }

    /// Keeps what depends on the trips, routes and places. `keepingEveryText` keeps the translations of dropped texts.
    private func finish(keepingEveryText: Bool) throws -> Cut {
        try keepOriginalFares()
        try keepFareProducts()
        try keepCalendars()
        try keepDescriptions()
        try keepTranslations(ofTextsIn: keepingEveryText ? nil : cut)
        return cut
    }

    /// Keeps the rows that pass a test, and notes all that they name.
    private func keep(
        _ table: String, reading columns: [String]? = nil, among isCandidate: (Int) throws -> Bool = { _ in true },
        where test: (FeedRow) throws -> Bool
    ) throws {
        let columns = columns ?? source.table(named: table)?.columnNames ?? []
        let idColumns = IDKind.columns(among: columns, of: table)
        try source.forEachNumberedRow(of: table, columns: columns, where: isCandidate) { number, row in
            guard try test(row) else { return }
            cut.rows[table, default: []].insert(number)
            cut.ids.insert(from: row, columns: idColumns)
        }
    }

    /// Keeps the rows that the rows so far refer to.
    private func keepUsed(_ file: GTFSFile, _ kind: IDKind) throws {
        try keep(file.name) { ids.has($0.text(kind.rawValue), as: kind) }
    }

    /// Keeps the rows in which each id of these kinds is blank or kept, and which pass `test`.
    private func keep(_ table: String, namingOnlyKept kinds: [IDKind], where test: (FeedRow) -> Bool = { _ in true })
        throws
    {
        let columns = IDKind.columns(among: source.table(named: table)?.columnNames ?? [], of: table)
            .filter { kinds.contains($0.kind) }
        try keep(table) { row in
            test(row)
                && columns.allSatisfy { index, kind in ExactText(cell: row.cells[index]).map(ids[kind].contains) ?? true
                }
        }
    }

    private func keepTrips(pickedBy picker: TripPicker) throws {
        let (table, feed) = (GTFSFile.trips.name, source.feed.key)
        try keep(
            table, among: { try picker.passesRouteAndPlace(TripKey(feed: feed, index: $0)) }, where: picker.passesDates)
        cut.servicesOfTrips = ids[.service]
        try keepShapes()
        try keepUsed(.frequencies, .trip)

        let columns = [
            "stop_id", "location_group_id", "location_id", "pickup_booking_rule_id", "drop_off_booking_rule_id",
        ]
        let idColumns = IDKind.columns(among: columns, of: GTFSFile.stopTimes.name)
        let readStopTimes = source.stopTimeReader(columns: columns)
        for trip in (cut.rows[table] ?? []).map({ TripKey(feed: feed, index: $0) }).uniqued(by: picker.pattern(of:)) {
            for row in try readStopTimes(trip) { cut.ids.insert(from: row, columns: idColumns) }
        }
        try keepUsed(.bookingRules, .bookingRule)
    }

    private func keepShapes() throws {
        cut.hasShapes = try source.schedule.tables.shapes.ids(in: source.feed.key).contains {
            ids.has(ExactText($0.id), as: .shape)
        }
    }

    private func keepRoutes() throws {
        let agencies = try source.texts(in: "agency_id", of: GTFSFile.agency.name)
        // A route that names no agency, or an unknown one, is the first agency's.
        var needsFirstAgency = false
        try keep(GTFSFile.routes.name) { route in
            guard ids.has(route.text("route_id"), as: .route) else { return false }
            if route.text("agency_id").map(agencies.contains) != true { needsFirstAgency = true }
            return true
        }
        try keepUsed(.agency, .agency)
        if needsFirstAgency || !cut.keepsRows(of: GTFSFile.agency.name) {
            try keep(GTFSFile.agency.name, among: { $0 == 0 }, where: { _ in true })
        }
    }

    private func keepPlaces() throws {
        for file in [GTFSFile.locationGroups, .locationGroupStops] {
            try keep(file.name) { ids.has($0.text("location_group_id"), as: .place) }
        }
        cut.ids[.place] = try Stations(in: source).places(around: ids[.place])
        try keepUsed(.stops, .place)
        try keep(GTFSFile.pathways.name, namingOnlyKept: [.place])
        try keepUsed(.levels, .level)
        try keep(GTFSFile.transfers.name, namingOnlyKept: [.place, .route, .trip])
    }

    private func keepCalendars() throws {
        for file in [GTFSFile.calendar, .calendarDates] {
            try keep(file.name) { ids.has($0.text("service_id"), as: .service) && cut.touchesDates($0) }
        }
    }

    /// What is said about the feed and its parts, in GTFS's files and in others.
    private func keepDescriptions() throws {
        try keep(GTFSFile.feedInfo.name) { _ in true }
        try keep(GTFSFile.attributions.name, namingOnlyKept: [.agency, .route, .trip])
        for table in source.tables where GTFSFile.named(table.name) == nil {
            try keep(table.name, namingOnlyKept: IDKind.inExtensions)
        }
    }

    private func keepTranslations(ofTextsIn part: Cut?) throws {
        var kept = source
        kept.cut = part
        if source.hasOldStyleTranslations {
            let texts = Set(try kept.translatableTexts().flatMap(\.texts))
            return try keep(GTFSFile.translations.name) { $0.text("trans_id").map(texts.contains) ?? false }
        }
        var textsByColumn: [[ExactText]: Set<ExactText>] = [:]
        try keep(GTFSFile.translations.name) { row in
            if let record = row.text("record_id"), let kind = IDKind(recordOf: row) { return ids.has(record, as: kind) }
            guard let value = row.text("field_value"), let table = row.text("table_name"),
                let column = row.text("field_name")
            else { return true }
            let texts = try textsByColumn[[table, column]] ?? kept.texts(in: column.string, of: table.string)
            textsByColumn[[table, column]] = texts
            return texts.contains(value)
        }
    }

    // MARK: Fares

    /// fare_attributes.txt and fare_rules.txt.
    private func keepOriginalFares() throws {
        func isGone(_ column: String, of row: FeedRow, as kind: IDKind) -> Bool {
            row.text(column).map { !ids.has($0, as: kind) } ?? false
        }
        let scope = ["fare_id", "route_id", "origin_id", "destination_id"]
        func isWithinCut(_ rule: FeedRow) -> Bool {
            !isGone("route_id", of: rule, as: .route) && !isGone("origin_id", of: rule, as: .zone)
                && !isGone("destination_id", of: rule, as: .zone)
        }
        var (withRules, forAll) = (Set<ExactText?>(), Set<ExactText?>())
        var (applying, impossible) = (Set<[ExactText?]>(), Set<[ExactText?]>())
        try source.forEachRow(of: GTFSFile.fareRules.name, columns: scope + ["contains_id"]) { rule in
            withRules.insert(rule.text("fare_id"))
            guard isWithinCut(rule) else { return }
            // A rule that names nothing says no more than having no rule does.
            guard rule.cells.dropFirst().contains(where: { $0 != .null }) else {
                forAll.insert(rule.text("fare_id"))
                return
            }
            // Rules that differ only in what they contain are for journeys through all those zones. Less one, they
            // would be for other journeys.
            let journeys = scope.map(rule.text)
            if isGone("contains_id", of: rule, as: .zone) {
                impossible.insert(journeys)
            } else {
                applying.insert(journeys)
            }
        }
        // Zones that are given for no route or end hold for all of the fare's rules.
        applying = applying.filter { !impossible.contains($0) && !impossible.contains([$0[0], nil, nil, nil]) }
        let (ruled, operators) = (Set(applying.map { $0[0] }), ids[.agency])
        // A rule gives its fare to a route whoever sells it. A fare with no rules is for all routes of its agency, so
        // one that has lost its rules has to go.
        try keep(GTFSFile.fareAttributes.name) { fare in
            let id = fare.text("fare_id")
            let isForAll = forAll.contains(id) || !withRules.contains(id)
            return ruled.contains(id) || (isForAll && fare.text("agency_id").map(operators.contains) != false)
        }
        try keepUsed(.agency, .agency)
        try keep(GTFSFile.fareRules.name, namingOnlyKept: [.fare]) { rule in
            applying.contains(scope.map(rule.text))
                || (scope.dropFirst() + ["contains_id"]).allSatisfy { rule[$0] == .null }
        }
    }

    /// The files of the second model of fares.
    private func keepFareProducts() throws {
        try keepUsed(.stopAreas, .place)
        try keepUsed(.areas, .area)
        try keepUsed(.routeNetworks, .route)
        try keepUsed(.networks, .network)
        try keep(GTFSFile.fareLegRules.name, namingOnlyKept: [.network, .area])
        try keep(GTFSFile.fareLegJoinRules.name, namingOnlyKept: [.network, .place])
        try keep(GTFSFile.fareTransferRules.name, namingOnlyKept: [.legGroup])
        try keepUsed(.timeframes, .timeframe)
        try keep(.fareProducts, .fareProduct, unlessLostWith: [.fareLegRules, .fareTransferRules])
        try keep(.fareMedia, .fareMedium, unlessLostWith: [.fareProducts])
        try keep(.riderCategories, .riderCategory, unlessLostWith: [.fareProducts])
    }

    /// Drops a row only if all that referred to it is dropped. A pass that no rule names is still on sale.
    private func keep(_ file: GTFSFile, _ kind: IDKind, unlessLostWith referrers: [GTFSFile]) throws {
        let named = Set(try referrers.flatMap { try source.texts(in: kind.rawValue, of: $0.name) })
        try keep(file.name) { row in
            row.text(kind.rawValue).map { ids.has($0, as: kind) || !named.contains($0) } ?? false
        }
    }
}
