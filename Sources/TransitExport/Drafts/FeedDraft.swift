import TransitModel
import TransitQuery
import TransitSQLite
import TransitStore

/// A stored feed that is open for editing, inside one read of its database. The stored rows never change.
///
/// It is edited a route at a time, and only the routes that are asked for are read into memory.
package final class FeedDraft {
    private typealias Cell = (column: String, value: (any SQLiteBindable)?)

    let source: StoredSource
    let serviceKeys: [ExactText: ServiceKey]
    /// By route, the trips that take the place of all its stored ones.
    var revisedTrips: [ExactText: [DraftTrip]] = [:]
    /// The new block of each stored trip that has left its own.
    var movedTrips: [TripKey: ExactText] = [:]
    /// By the name of their file.
    private(set) var addedRows: [String: [FeedRow]] = [:]
    private(set) var addedServices: [(id: ExactText, calendar: ServiceCalendar)] = []
    /// By route, as far as they have been read.
    private var storedTrips: [ExactText: [(key: TripKey, trip: DraftTrip)]] = [:]
    private var blocks: [ExactText: [TripKey]]?
    private var takenIDs: [IDKind: Set<ExactText>] = [:]
    /// By trip.
    private let frequencies: [ExactText?: [FeedRow]]

    package init(_ feed: StoredFeed, in schedule: Schedule) throws {
        source = try StoredSource(feed, in: schedule)
        frequencies = Dictionary(grouping: try EditedFeed(source).rows(of: .frequencies)) { $0.text("trip_id") }
        serviceKeys = Dictionary(try schedule.tables.services.ids(in: feed.key).map { (ExactText($0.id), $0.key) }) {
            first, _ in first
        }
    }

    package var feed: StoredFeed { source.feed }
    package var isEdited: Bool { !revisedTrips.isEmpty }
    var schedule: Schedule { source.schedule }

    // MARK: Trips

    /// Those that have stop times.
    package func trips(ofRoute id: ExactText) throws -> [DraftTrip] {
        if let revised = revisedTrips[id] { return revised }
        if storedTrips[id] == nil {
            let patterns = try schedule.routes.withID(id.string, among: feed.keys).flatMap(
                schedule.patterns.patterns(of:))
            storedTrips[id] = try patterns.flatMap(readTrips(along:)).ordered { $0.key < $1.key }
        }
        return storedTrips[id, default: []].map { key, stored in
            var trip = stored
            if let block = movedTrips[key] { trip.blockID = block }
            return trip
        }
    }

    /// A route that is left with none goes.
    package func setTrips(_ trips: [DraftTrip], ofRoute id: ExactText) {
        revisedTrips[id] = trips
    }

    package func isRevised(route id: ExactText) -> Bool {
        revisedTrips[id] != nil
    }

    /// The trips of each block, before any edit.
    func storedBlocks() throws -> [ExactText: [TripKey]] {
        if let blocks { return blocks }
        var found: [ExactText: [TripKey]] = [:]
        try schedule.tables.trips.forEachBlock(in: feed.key) { found[ExactText($0), default: []].append($1) }
        blocks = found
        return found
    }

    /// A trip that leaves at 00:00:00, and is at each stop after its offset. It has no id and no service yet.
    package func newTrip(ofRoute route: ExactText, direction: Int, calls: [(stop: DraftStop, offset: Int32)])
        -> DraftTrip
    {
        let headsign = calls.last?.stop.name.map(ExactText.init)
        var trip = blankRow(of: .trips).setting("route_id", to: route).setting("trip_headsign", to: headsign)
        trip["direction_id"] = .integer(direction)
        var form = blankRow(of: .stopTimes)
        (form["arrival_time"], form["departure_time"], form["timepoint"]) = (.text(""), .text(""), .integer(1))
        let drafted = zip(1..., calls).map { sequence, call in
            form["stop_sequence"] = .integer(sequence)
            return DraftCall(row: form.setting("stop_id", to: call.stop.id), stop: call.stop, isTimed: true)
        }
        let offsets = calls.map(\.offset)
        return DraftTrip(
            row: trip, originID: nil, calls: drafted, start: 0, timing: Timing(arrivals: offsets, departures: offsets))
    }

    package func newTripID(like wish: String) throws -> ExactText {
        // Stored trips are too many to list, so each id is looked up.
        while true {
            let id = takenIDs[.trip, default: []].insertNewID(like: wish)
            if try schedule.tables.trips.keys(withID: id.string, among: feed.keys).isEmpty { return id }
        }
    }

    package func newBlockID(like wish: String) throws -> ExactText {
        if takenIDs[.block] == nil { takenIDs[.block] = Set(try storedBlocks().keys) }
        return try newID(.block, in: .trips, like: wish)
    }

    private func readTrips(along pattern: Pattern) throws -> [(key: TripKey, trip: DraftTrip)] {
        var listed: [TimedRun] = []
        try schedule.tables.runs.forEachRun(of: pattern, where: { $0.kind == .listed }) { listed.append($0) }
        let readTrip: (TripKey) throws -> [FeedRow] = reader(of: .trips)
        let readStopTimes = source.stopTimeReader(columns: columns(of: .stopTimes))
        let sharesRows = source.sharesRows(columns: columns(of: .stopTimes))
        let places = try schedule.patterns.calls(of: pattern).map { call in
            (stop: try call.stopKey.map { DraftStop(try schedule.stops[$0]) }, isTimed: call.isTimed)
        }
        var calls: [DraftCall] = []
        return try listed.map { timed in
            let key = timed.run.tripKey
            if calls.isEmpty || !sharesRows {
                calls = zip(try readStopTimes(key), places).map {
                    DraftCall(row: $0, stop: $1.stop, isTimed: $1.isTimed)
                }
            }
            guard let row = try readTrip(key).first, !calls.isEmpty, calls.count == pattern.stopCount else {
                throw TransitError.damaged("a trip's stops cannot be read")
            }
            let id = row.text("trip_id")
            var trip = DraftTrip(
                row: row, originID: id, calls: calls, start: timed.run.startSeconds, timing: timed.timing)
            trip.frequencies = frequencies[id, default: []].map(DraftFrequency.init)
            return (key, trip)
        }
    }

    // MARK: Services

    /// One that the feed does not define never runs.
    package func calendar(ofService id: ExactText) throws -> ServiceCalendar {
        try serviceKeys[id].map { try schedule.calendars[$0] } ?? addedServices.first { $0.id == id }?.calendar
            ?? ServiceCalendar(firstDay: 0, lastDay: 0, weekdays: 0, exceptions: [])
    }

    /// The id of a new service, or of the one that an earlier edit made for the same calendar.
    package func service(with calendar: ServiceCalendar) throws -> ExactText {
        try service(with: calendar, like: "scenario-\(addedServices.count + 1)")
    }

    func service(with calendar: ServiceCalendar, like wish: String) throws -> ExactText {
        if let known = addedServices.first(where: { $0.calendar == calendar }) { return known.id }
        // Trips may name a service that no calendar has, and must not begin to run.
        if takenIDs[.service] == nil {
            takenIDs[.service] = Set(try schedule.tables.trips.serviceIDs(in: feed.key).map(ExactText.init)).union(
                serviceKeys.keys)
        }
        let id = try newID(.service, in: .trips, like: wish)
        addedServices.append((id, calendar))
        func date(_ day: Int) -> Int { CivilDate(dayNumber: day).gtfs }
        if calendar.weekdays != 0 {
            var cells: [Cell] = [
                ("service_id", id.string), ("start_date", date(calendar.firstDay)),
                ("end_date", date(calendar.lastDay)),
            ]
            for (weekday, name) in Gregorian.weekdayNames.enumerated() {
                cells.append((name.lowercased(), calendar.weekdays >> weekday & 1))
            }
            add(cells, to: .calendar)
        }
        for day in calendar.exceptionDays {
            let type = calendar.runs(on: day) ? 1 : 2
            add([("service_id", id.string), ("date", date(day)), ("exception_type", type)], to: .calendarDates)
        }
        return id
    }

    // MARK: Routes and stops

    /// Returns its id.
    package func addRoute(_ route: Route) throws -> ExactText {
        let id = try newID(.route, in: .routes, like: route.id)
        let cells: [Cell] = [
            ("route_id", id.string), ("agency_id", route.agencyID), ("route_short_name", route.shortName),
            ("route_long_name", route.longName), ("route_type", route.type),
        ]
        add(cells, to: .routes)
        return id
    }

    /// It is in the fare zone and the time zone of `neighbour`.
    package func addStop(_ stop: Stop, beside neighbour: StoredStop?) throws -> DraftStop {
        if takenIDs[.place] == nil {
            let zones = try source.locations()?.features().map { ExactText($0.id) } ?? []
            takenIDs[.place] = try source.texts(in: "stop_id", of: GTFSFile.stops.name).union(zones)
                .union(source.texts(in: "location_group_id", of: GTFSFile.locationGroups.name))
        }
        let id = try newID(.place, in: .stops, like: stop.id)
        let model = try neighbour.flatMap { try reader(of: .stops)($0.key).first }
        let cells: [Cell] = [
            ("stop_id", id.string), ("stop_name", stop.name), ("stop_lat", stop.latitude), ("stop_lon", stop.longitude),
            ("parent_station", stop.parentStation), ("zone_id", model?["zone_id"]),
            ("stop_timezone", model?["stop_timezone"]),
        ]
        add(cells, to: .stops)
        return DraftStop(
            id: id, stationID: stop.parentStation.map(ExactText.init) ?? id, name: stop.name, position: stop.coordinate)
    }

    // MARK: Rows

    private func newID(_ kind: IDKind, in file: GTFSFile, like wish: String) throws -> ExactText {
        if takenIDs[kind] == nil { takenIDs[kind] = try source.texts(in: kind.rawValue, of: file.name) }
        return takenIDs[kind, default: []].insertNewID(like: wish)
    }

    private func add(_ cells: [Cell], to file: GTFSFile) {
        var row = blankRow(of: file)
        for (column, value) in cells { row[column] = value?.sqliteValue ?? .null }
        addedRows[file.name, default: []].append(row)
    }

    func columns(of file: GTFSFile) -> [String] {
        EditedFeed(source).allColumns(of: file)
    }

    private func blankRow(of file: GTFSFile) -> FeedRow {
        FeedRow(columns: columns(of: file))
    }

    private func reader<Table>(of file: GTFSFile) -> (Key<Table>) throws -> [FeedRow] {
        source.reader(of: file, columns: columns(of: file))
    }
}
