import TransitCLI
import TransitCSV
import TransitKit
import TransitRealtime

/// A parser, with what must hold for any bytes given to it. Refusing them with a proper error is always right.
package enum FuzzTarget: String, CaseIterable, Sendable {
    case csv
    case feed
    case validation
    case realtime
    case notation
    case zone

    /// Something that must hold did not.
    package struct Violation: Error {
        let message: String
    }

    package func check(_ bytes: [UInt8]) throws {
        switch self {
        case .csv: try Self.checkCSV(bytes)
        case .feed: try FeedFuzzing.check(bytes)
        case .validation: try FeedFuzzing.checkValidation(bytes)
        case .realtime: try Self.checkRealtime(bytes)
        case .notation: try Self.checkNotation(String(decoding: bytes, as: UTF8.self))
        case .zone: Self.checkZone(bytes)
        }
    }

    static func require(_ condition: Bool, _ message: @autoclosure () -> String) throws {
        if !condition { throw Violation(message: message()) }
    }

    /// Nil where `work` refuses its input as it should. A database that it calls damaged is a fault of ours.
    static func unlessRefused<Value>(_ work: () throws -> Value) throws -> Value? {
        do {
            return try work()
        } catch let error as TransitError where error.code != .database {
            return nil
        } catch is CSVError {
            return nil
        }
    }

    private static func checkCSV(_ bytes: [UInt8]) throws {
        // With no encoding, the first bad byte would end the reading.
        let rows = try unlessRefused { try readCSV(bytes, encoding: "utf-8") }
        try require(
            rows == unlessRefused { try readCSV(bytes, encoding: "utf-8", fast: false) }, "the two paths differ")
        try require(
            rows == unlessRefused { try readCSV(bytes, encoding: "utf-8", sizes: [1, 7, 2]) },
            "the cut of the buffers matters")
        for cell in rows?.flatMap(\.cells) ?? [] {
            try require(Array(String(decoding: cell, as: UTF8.self).utf8) == cell, "a cell is not UTF-8")
        }
    }

    private static let demo = Result { try TestDatabase(fixture: "demo") }

    private static func checkRealtime(_ bytes: [UInt8]) throws {
        guard let message = try unlessRefused({ try RealtimeMessage(bytes: bytes) }) else { return }
        try message.content.decodeEveryPart()
        let (database, at) = (try demo.get().database, try Moment(parsing: "2026-05-11 08:00"))
        _ = try database.departures(DepartureQuery(stop: "goerli", at: at, limit: 3), realtime: [message])
        _ = try unlessRefused { try database.trip(TripQuery(id: "u1-east"), realtime: [message]) }
        _ = try database.alerts(AlertQuery(at: at), realtime: [message])
        _ = try database.vehicles(VehicleQuery(), realtime: [message])
        _ = try database.plan(PlanQuery(from: "west", to: "pier", at: at), realtime: [message])
    }

    private static func checkNotation(_ text: String) throws {
        let database = try demo.get().database
        _ = try unlessRefused { try database.search(SearchQuery(text)) }
        _ = try unlessRefused { try database.departures(DepartureQuery(stop: text)) }
        _ = try unlessRefused { try database.departures(DepartureQuery(stop: "west", at: Moment(parsing: text))) }
        _ = try unlessRefused { try database.trip(TripQuery(id: "f9-out", serviceDate: Day(parsing: text))) }
        _ = try unlessRefused {
            try database.departures(DepartureQuery(stop: "west", within: OptionNotation.duration(text), limit: 1))
        }
        let center = Notation.coordinate(text) ?? Coordinate(latitude: 52.5, longitude: 13.4)
        _ = try unlessRefused {
            try database.stops(StopQuery(near: center, radius: (try? OptionNotation.distance(text)) ?? 500))
        }
        if let time = Timestamp(text) { try require(Timestamp(time.description) == time, "a time does not read back") }
    }

    private static func checkZone(_ bytes: [UInt8]) {
        guard let zone = TimeZoneRules(tzif: bytes) else { return }
        for time in [-62_135_596_800, 0, 1_616_893_200, 4_102_444_800, 253_402_300_799] {
            _ = Timestamp(unixTime: zone.origin(of: zone.date(at: time)), in: zone).description
        }
    }
}
