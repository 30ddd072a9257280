import TransitModel
import TransitSQLite

/// Some seconds from the origin of a service date, at one call of a pattern.
package struct CallWindow: Equatable {
    package let pattern: PatternKey
    package let position: Int
    /// The date's day number.
    package let day: Int
    package let seconds: Range<Int>
}

/// The functions that our SQL needs beyond SQLite's own.
package enum SQLFunctions {
    /// Adds `distance_m` and `fold`, which users may call too, and `_service_runs(service_key, day)`.
    package static func add(to database: Database, calendar: @escaping (ServiceKey) throws -> ServiceCalendar?) throws {
        try database.addFunction(named: "distance_m", argumentCount: 4) { arguments in
            guard !(0..<4).contains(where: arguments.isNull) else { return .null }
            let start = Coordinate(latitude: arguments.double(at: 0), longitude: arguments.double(at: 1))
            let end = Coordinate(latitude: arguments.double(at: 2), longitude: arguments.double(at: 3))
            return start.isValid && end.isValid ? .real(start.distance(to: end)) : .null
        }
        try database.addFunction(named: "fold", argumentCount: 1) { arguments in
            guard !arguments.isNull(at: 0) else { return .null }
            let text = String(decoding: arguments.bytes(at: 0), as: UTF8.self)
            return .text(NameFolding.words(in: text).joined(separator: " "))
        }
        try database.addFunction(named: "_service_runs", argumentCount: 2, isDeterministic: false) { arguments in
            guard !arguments.isNull(at: 0), let calendar = try calendar(ServiceKey(rawValue: arguments.int(at: 0)))
            else { return .null }
            return calendar.runs(on: arguments.int(at: 1)).sqliteValue
        }
    }

    /// Adds `_timing_may_run(timing_key, pattern_key, position, day, start, end)`.
    package static func add(to database: Database, timingMayRun: @escaping (TimingKey, CallWindow) throws -> Bool)
        throws
    {
        try database.addFunction(named: "_timing_may_run", argumentCount: 6, isDeterministic: false) { arguments in
            let (start, end) = (Int(Int32(clamping: arguments.int(at: 4))), Int(Int32(clamping: arguments.int(at: 5))))
            let window = CallWindow(
                pattern: PatternKey(rawValue: arguments.int(at: 1)), position: arguments.int(at: 2),
                day: arguments.int(at: 3), seconds: start..<max(start, end))
            return try timingMayRun(TimingKey(rawValue: arguments.int(at: 0)), window).sqliteValue
        }
    }

    /// Adds `_continues_seated(trip_key, start_seconds, day, position)`.
    package static func add(
        to database: Database,
        continuesSeated: @escaping (TripKey, _ startSeconds: Int, CivilDate, _ position: Int) throws -> Bool
    )
        throws
    {
        try database.addFunction(named: "_continues_seated", argumentCount: 4, isDeterministic: false) { arguments in
            let (trip, date) = (TripKey(rawValue: arguments.int(at: 0)), CivilDate(dayNumber: arguments.int(at: 2)))
            return try continuesSeated(trip, arguments.int(at: 1), date, arguments.int(at: 3)).sqliteValue
        }
    }
}
