import TransitModel
import TransitSQLite
import TransitStore
import TransitSystem

/// Changes the saved stops, on a writable connection of its own. Each change is all or nothing.
package struct SavedStopWriter {
    private let path: String
    private let cancellation: Cancellation?

    package init(path: String, cancellation: Cancellation?) {
        self.path = path
        self.cancellation = cancellation
    }

    /// Saves the stops that `stop` names, in place of any saved under that name before.
    package func save(_ stop: String, as typedName: String, feed: String?) throws -> [SavedStop] {
        let name = try Self.name(from: typedName)
        return try write { schedule in
            let stops = try schedule.stops(named: stop, in: schedule.scope(feed: feed)).map(\.row)
            try schedule.database.executeUpdate("DELETE FROM _saved_stops WHERE name = ?", [name])
            for stop in stops {
                try schedule.database.executeUpdate(
                    """
                    INSERT INTO _saved_stops(name, feed, stop_id, stop_name, stop_lat, stop_lon)
                    VALUES (?, ?, ?, ?, ?, ?)
                    """, [name, stop.feed, stop.id, stop.name, stop.latitude, stop.longitude])
            }
            return try schedule.savedRows(named: name).map(\.row)
        }
    }

    /// Returns what was saved under the name.
    package func forget(_ typedName: String) throws -> [SavedStop] {
        let name = try Self.name(from: typedName)
        return try write { schedule in
            let rows = try schedule.savedRows(named: name).map(\.row)
            guard !rows.isEmpty else { throw try schedule.noSavedStop(named: name) }
            try schedule.database.executeUpdate("DELETE FROM _saved_stops WHERE name = ?", [name])
            return rows
        }
    }

    private func write<Value>(_ body: (Schedule) throws -> Value) throws -> Value {
        try TransitError.explaining(databaseAt: path) {
            try Store.open(path, writable: true, cancellation: cancellation).inTransaction(cancellation: cancellation) {
                try body(Schedule(database: $0, dataVersion: 0))
            }
        }
    }

    private static func name(from text: String) throws -> String {
        let name = Schedule.savedName(in: text) ?? text
        guard !name.isEmpty, name.unicodeScalars.allSatisfy({ $0.properties.generalCategory != .control }) else {
            throw TransitError(
                .invalidArgument, "\"\(text)\" cannot be the name of a saved stop", advice: "Use a word, such as home.")
        }
        return name
    }
}
