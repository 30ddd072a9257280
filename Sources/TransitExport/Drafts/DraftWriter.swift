import TransitModel
import TransitQuery
import TransitSQLite
import TransitStore
import TransitSystem

/// Makes a draft's changes to its feed in a copy of the database. Only the rows that differ are written.
///
/// Shapes, calendars, transfers and fares that only removed trips needed are left for an export to drop, since no
/// question reaches them.
package struct DraftWriter {
    private let draft: FeedDraft
    private let editor: FeedEditor
    /// Of the revised routes.
    private let trips: [DraftTrip]

    /// Writes a copy of the database at `path`, in which the drafts take the place of their feeds.
    package static func writeCopy(
        of schedule: Schedule, with drafts: [FeedDraft], to path: String, cancellation: Cancellation
    ) throws {
        let feeds = drafts.map(\.feed.key)
        try FeedEditor.editCopy(of: schedule.database, at: path, feeds: feeds, cancellation: cancellation) {
            place, editor in
            let draft = drafts[place]
            let trips = draft.revisedTrips.keys.sorted().flatMap { draft.revisedTrips[$0, default: []] }
            try DraftWriter(draft: draft, editor: editor, trips: trips).write()
        }
    }

    private func write() throws {
        for (trip, block) in draft.movedTrips { try editor.setBlock(block.string, ofTrip: trip) }
        try editor.addStops(draft.addedRows[GTFSFile.stops.name, default: []].map(\.byName))
        var timetable = DraftTimetableWriter(editor: editor, routes: try replaceRoutes(), services: try addServices())
        try timetable.write(trips)
        try dropTransfersAtLostCalls()
        try translateTrips()
    }

    /// Deletes the stored trips of the revised routes, and the routes that get no new ones. Returns the routes' keys.
    private func replaceRoutes() throws -> [ExactText?: RouteKey] {
        let served = Set(trips.map(\.routeID))
        var keys: [ExactText?: RouteKey] = [:]
        for id in draft.revisedTrips.keys {
            keys[id] = try draft.schedule.routes.withID(id.string, among: draft.feed.keys).first?.key
        }
        // These come first, so that none takes the key of one that has gone.
        let added = draft.addedRows[GTFSFile.routes.name, default: []].filter { served.contains($0.text("route_id")) }
        let addedKeys = try editor.append(added.map(\.byName), to: .routes, as: RoutesTable.self)
        try editor.deleteTrips(ofRoutes: Array(keys.values))
        try editor.deleteRows(numbered: keys.filter { !served.contains($0.key) }.map(\.value.index), from: .routes)
        for (row, key) in zip(added, addedKeys) { keys[row.text("route_id")] = key }
        return keys
    }

    /// Returns the keys of all services, the stored ones too.
    private func addServices() throws -> [ExactText: ServiceKey] {
        for file in [GTFSFile.calendar, .calendarDates] {
            try editor.append(draft.addedRows[file.name, default: []].map(\.byName), to: file)
        }
        var keys = draft.serviceKeys
        for (id, calendar) in draft.addedServices { keys[id] = try editor.addService(calendar, id: id.string) }
        return keys
    }

    /// A rule that names no stop is about the trip's ends.
    private func dropTransfersAtLostCalls() throws {
        let shortened = Dictionary(trips.filter { !$0.lostCalls.isEmpty }.map { ($0.id, $0) }) { first, _ in first }
        guard !shortened.isEmpty else { return }
        func isLost(_ side: String, of rule: FeedRow) -> Bool {
            guard let trip = rule.text("\(side)_trip_id").flatMap({ shortened[$0] }) else { return false }
            guard let id = rule.text("\(side)_stop_id") else { return trip.hasLostAnEnd }
            func isThere(_ call: DraftCall) -> Bool { call.stop?.id == id || call.stop?.stationID == id }
            return trip.lostCalls.contains(where: isThere) && !trip.calls.contains(where: isThere)
        }
        try deleteRows(of: .transfers) { isLost("from", of: $0) || isLost("to", of: $0) }
    }

    /// What translates a stored trip or its calls now translates all that were made from it.
    private func translateTrips() throws {
        let made = Dictionary(grouping: trips.indices.filter { trips[$0].originID != nil }) { trips[$0].originID }
        let stored = try deleteRows(of: .translations) {
            made[$0.text("record_id")] != nil && IDKind(recordOf: $0) == .trip
        }
        let copies = stored.flatMap { row in
            made[row.text("record_id"), default: []].map { trips[$0] }.filter { trip in
                guard let sequence = row.text("record_sub_id").flatMap({ Int($0.string) }) else { return true }
                return trip.calls.contains { $0.row.integer("stop_sequence") == sequence }
            }.map { row.setting("record_id", to: $0.id) }
        }
        try editor.append(copies.map(\.byName), to: .translations)
    }

    /// Returns the rows that it deleted.
    @discardableResult
    private func deleteRows(of file: GTFSFile, where isGone: (FeedRow) -> Bool) throws -> [FeedRow] {
        var gone: [(number: Int, row: FeedRow)] = []
        try draft.source.forEachNumberedRow(of: file.name, columns: draft.columns(of: file)) { number, row in
            if isGone(row) { gone.append((number, row)) }
        }
        try editor.deleteRows(numbered: gone.map(\.number), from: file)
        return gone.map(\.row)
    }
}

extension FeedRow {
    var byName: FeedEditor.Cells { { self[$0] } }
}
