import TransitModel
import TransitQuery
import TransitStore
import TransitSystem

/// Changes the saved stops, on a writable connection of its own. Each change is all or nothing.
package struct SavedStopWriter {
    private let path: String
    private let settings: QuerySettings
    private let cancellation: Cancellation?

    package init(path: String, settings: QuerySettings, cancellation: Cancellation?) {
        self.path = path
        self.settings = settings
        self.cancellation = cancellation
    }

    /// Saves a position, or the stops or the place that a text names, in place of whatever had that name before.
    package func save(_ place: JourneyPlace, as typedName: String, routes: [String], direction: Int?, feed: String?)
        throws -> [SavedStop]
    {
        let name = try Self.name(from: typedName)
        return try write { schedule in
            let scope = try schedule.feeds.scope(named: feed)
            let filter = try TripFilter(routes: routes, direction: direction, in: scope, of: schedule)
            let saved = SavedStops(schedule)
            let whereabouts: Whereabouts
            var model: SavedStop?
            switch place.form {
            case .point(let position, let placeName): whereabouts = .position(position, name: placeName)
            case .stop(let text):
                model = try saved.row(typed: text)
                whereabouts = try StopFinder(schedule).whereabouts(of: text, in: scope, servedBy: filter)
            }
            var rows =
                switch whereabouts {
                case .stops(let stops): stops.map { Self.row(for: $0.row, named: name) }
                case .position(let position, let placeName):
                    [try Self.row(for: position, of: placeName, named: name, feed: feed ?? model?.feed)]
                }
            try schedule.tables.savedStops.delete(named: name)
            for index in rows.indices {
                rows[index].routes = routes.isEmpty ? model?.routes : routes
                rows[index].directionID = direction ?? model?.directionID
                try schedule.tables.savedStops.insert(rows[index])
            }
            if !routes.isEmpty || direction != nil { try Self.checkIsServed(name, in: scope, of: schedule) }
            return try saved.rows(named: name)
        }
    }

    /// Returns what was saved under the name.
    package func forget(_ typedName: String) throws -> [SavedStop] {
        let name = try Self.name(from: typedName)
        return try write { schedule in
            let saved = SavedStops(schedule)
            let rows = try saved.rows(named: name)
            guard !rows.isEmpty else { throw try saved.notFound(name: name) }
            try schedule.tables.savedStops.delete(named: name)
            return rows
        }
    }

    private func write<Value>(_ body: (Schedule) throws -> Value) throws -> Value {
        try Store.write(to: path, cancellation: cancellation) {
            try body(Schedule(database: $0, format: .current, settings: settings))
        }
    }

    private static func row(for stop: Stop, named name: String) -> SavedStop {
        var row = SavedStop(name: name, feed: stop.feed, stopID: stop.id)
        (row.stopName, row.latitude, row.longitude) = (stop.name, stop.latitude, stop.longitude)
        return row
    }

    private static func row(for position: Coordinate, of placeName: String?, named name: String, feed: String?) throws
        -> SavedStop
    {
        try position.validate()
        var row = SavedStop(name: name, feed: feed ?? "", stopID: "")
        (row.stopName, row.latitude, row.longitude) = (placeName, position.latitude, position.longitude)
        return row
    }

    /// Refuses routes or a direction that would leave the board of a saved name empty for good.
    private static func checkIsServed(_ name: String, in scope: FeedScope, of schedule: Schedule) throws {
        let filter = try TripFilter().narrowed(bySavedAmong: ["@\(name)"], in: scope, of: schedule)
        let stops = try schedule.stops.withPlatforms(SavedStops(schedule).stops(savedAs: name, in: scope) ?? [])
        let patterns = try stops.flatMap { try schedule.patterns.calls(atStop: $0.key) }.map(\.pattern)
        let onRoutes = patterns.filter { filter.allows($0.route) }
        guard !onRoutes.isEmpty else {
            let routes = try RouteFinder(schedule).routes(at: stops)
            throw TransitError(
                .notFound, "no route of those given stops there",
                advice: routes.isEmpty ? [] : ["These do: \(routes.nameList)."])
        }
        guard let direction = filter.direction else { return }
        guard try onRoutes.contains(where: { try schedule.trips.hasTrip(onPattern: $0.key, inDirection: direction) })
        else {
            throw TransitError(
                .notFound, "no trip in direction \(direction) stops there",
                advice: "Give direction \(1 - direction), or the stop across the street.")
        }
    }

    private static func name(from text: String) throws -> String {
        let name = SavedStops.name(in: text) ?? text
        guard !name.isEmpty, name.unicodeScalars.allSatisfy({ $0.properties.generalCategory != .control }) else {
            throw TransitError(
                .invalidArgument, "\"\(text)\" cannot be the name of a saved stop", advice: "Use a word, such as home.")
        }
        return name
    }
}
