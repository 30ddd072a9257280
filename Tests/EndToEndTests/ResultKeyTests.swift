import Foundation
import TestSupport
import Testing
import TransitKit

/// Holds each result's coding keys equal to its command's fields, but for the differences that docs/library.md lists.
@Suite struct ResultKeyTests {
    let shell: Shell
    let database: TransitDatabase
    let at: Moment = .unixTime(may11(7, 55))
    let atOption: String = "--at @\(may11(7, 55))"

    init() throws {
        var feed = TestFeed.realtime
        feed.files["stops.txt", default: []] += "\nA,Again,52.5,13.4,,,".utf8
        shell = try Shell(feed)
        database = TransitDatabase(path: shell.folder["transit.db"])
    }

    private var board: DepartureQuery {
        var query = DepartureQuery(stop: "B1", at: at)
        query.destination = "C"
        return query
    }

    private func firstRow(of line: String) throws -> [String: Any] {
        try #require(shell.script("transit \(line)").rows().first)
    }

    /// Compares the names and, unless they change from call to call, the plain values.
    private func expect(
        _ result: (some Encodable)?, toMatch row: [String: Any], onlyCoded: Set<String> = [],
        onlyWritten: Set<String> = [], varying: Set<String> = [], sourceLocation: SourceLocation = #_sourceLocation
    ) throws {
        let result = try #require(result, sourceLocation: sourceLocation)
        let keys = try KeyRecorder.keys(of: result)
        #expect(keys.count == propertyCount(of: result), "a property has no coding key", sourceLocation: sourceLocation)
        let fields = Set(row.keys.filter { !$0.hasSuffix("_at_unix") })
        #expect(keys.subtracting(fields) == onlyCoded, "keys that the command lacks", sourceLocation: sourceLocation)
        #expect(fields.subtracting(keys) == onlyWritten, "fields with no coding key", sourceLocation: sourceLocation)

        let coded = try #require(JSONSerialization.jsonObject(with: JSONEncoder().encode(result)) as? [String: Any])
        for key in keys.intersection(fields).subtracting(varying) {
            let value = coded[key] ?? NSNull()
            if value is [Any] || value is [String: Any] { continue }
            #expect("\(value)" == row[key].map { "\($0)" }, "\(key)", sourceLocation: sourceLocation)
        }
    }

    /// A live row is encoded with the properties of its scheduled row among its own.
    private func propertyCount(of value: Any) -> Int {
        Mirror(reflecting: value).children.map { $0.label == "scheduled" ? propertyCount(of: $0.value) : 1 }.reduce(
            0, +)
    }

    private func first(_ key: String, in row: [String: Any]) throws -> [String: Any] {
        try #require((row[key] as? [[String: Any]])?.first)
    }

    @Test func scheduleRows() throws {
        try expect(
            database.departures(board).rows.first, toMatch: firstRow(of: "departures B1 --to C \(atOption)"))
        try expect(
            database.trip(TripQuery(id: "T", serviceDate: Day(parsing: "2026-05-11"))).rows.first,
            toMatch: firstRow(of: "trip T --date 2026-05-11"))
        let near = StopQuery(near: Coordinate(latitude: 52.501, longitude: 13.4), servedWithin: .seconds(600), at: at)
        try expect(
            database.stops(near).rows.first,
            toMatch: firstRow(of: "stops-near 52.501 13.4 --served-within 10m \(atOption)"))
        try expect(
            database.routes().rows.first, toMatch: firstRow(of: "routes --with-stops"), onlyCoded: ["paths"],
            varying: ["stops"])
        try expect(database.save(stop: "A", as: "home").first, toMatch: firstRow(of: "saved"))
        try expect(
            database.rememberRealtimeSources(["https://example.org/"]).first, toMatch: firstRow(of: "realtime"))
        try expect(database.feeds().rows.first, toMatch: firstRow(of: "feeds"))
        try expect(database.schema().rows.first, toMatch: firstRow(of: "schema"))
        try expect(database.notices().rows.first, toMatch: firstRow(of: "notices"), onlyWritten: ["first_line"])
    }

    @Test func realtimeRows() throws {
        let snapshot = Proto.snapshot(
            at: may11(7, 55),
            [
                .update(.trip("T"), delay: 60), .alert("Lift out", about: .informed(route: "R", stop: "A")),
                .vehicle("bus", on: .trip("T"), at: (52.501, 13.4)),
            ])
        try shell.folder.write("live.pb", snapshot.bytes)
        let (messages, live) = ([try snapshot.decoded()], "--realtime live.pb \(atOption)")
        try expect(
            database.departures(board, realtime: messages).rows.first,
            toMatch: firstRow(of: "departures B1 --to C \(live)"))
        let alert = try database.alerts(AlertQuery(at: at), realtime: messages).rows.first
        let alertRow = try firstRow(of: "alerts \(live)")
        try expect(alert, toMatch: alertRow)
        try expect(alert?.entities.first, toMatch: first("informed_entity", in: alertRow))
        var near = VehicleQuery(near: Coordinate(latitude: 52.5, longitude: 13.4))
        near.at = at
        try expect(
            database.vehicles(near, realtime: messages).rows.first,
            toMatch: firstRow(of: "vehicles --near 52.5,13.4 \(live)"))
    }

    @Test func journeysNestWhatTheCommandsFlatten() throws {
        let journey = try #require(database.plan(PlanQuery(from: "A", to: "E", at: at)).rows.first)
        let row = try firstRow(of: "plan --from A --to E \(atOption)")
        try expect(journey, toMatch: row, onlyWritten: ["feed", "duration_seconds", "transfers"])

        let (leg, legRow) = (try #require(journey.legs.first), try first("legs", in: row))
        let ends = ["from", "to"].flatMap { end in
            ["feed", "stop_id", "stop_name", "platform_code", "lat", "lon"].map { "\(end)_\($0)" }
        }
        let legFields = Set(["mode", "departs_at", "arrives_at", "duration_seconds", "distance_m", "walk_kind"] + ends)
        try expect(
            leg, toMatch: legRow.filter { legFields.contains($0.key) },
            onlyCoded: ["from", "to", "ride", "street_distance_m", "track"],
            onlyWritten: Set(["duration_seconds", "distance_m"] + ends))
        try expect(
            leg.ride, toMatch: legRow.filter { !legFields.contains($0.key) }, onlyCoded: ["stops_between"],
            onlyWritten: ["stop_count"])

        let reached = try #require(database.reach(ReachQuery(from: "A", within: .seconds(3600), at: at)).rows.first)
        let reachedRow = try firstRow(of: "reach --from A --within 1h \(atOption)")
        let stopFields = try KeyRecorder.keys(of: reached.stop).subtracting(["distance_m", "next_departs_at"])
        try expect(reached, toMatch: reachedRow, onlyCoded: ["stop"], onlyWritten: stopFields)
    }

    @Test func analysisRows() throws {
        let day = try Day(parsing: "2026-05-11")
        try expect(
            database.calendar(CalendarQuery(from: day, through: day)).rows.first,
            toMatch: firstRow(of: "calendar --dates 2026-05-11..2026-05-11"))
        try expect(
            database.isochrones(IsochroneQuery(from: "A", bands: [.seconds(600)], at: at)).rows.first,
            toMatch: firstRow(of: "reach --from A --bands 10m \(atOption)"), onlyCoded: ["polygons"],
            varying: ["area_m2"])
        var times: [TravelTime] = []
        _ = try database.matrix(MatrixQuery(from: .stops, at: at)) { times.append($0) }
        try expect(
            times.first, toMatch: firstRow(of: "matrix --from stops \(atOption)"), onlyCoded: ["percentile_seconds"])
        let source = Repository.fixture("demo")
        try expect(
            FeedValidator(options: ValidationOptions(date: day)).validate(source).findings.first,
            toMatch: firstRow(of: "validate '\(source)' --date 2026-05-11 --fail-on never"))
    }

    @Test func summaries() throws {
        let source = Repository.fixture("demo")
        try expect(
            TransitDatabase(path: shell.folder["a.db"]).importFeed(from: source),
            toMatch: shell.transit("import", source, "--db", "b.db").object(), onlyCoded: ["replaced_stored_feed"],
            varying: ["seconds"])
        try expect(
            database.export(to: shell.folder["a"]), toMatch: shell.transit("export", "b").object(),
            onlyCoded: ["warnings"], varying: ["path"])
        try expect(
            database.compact(output: shell.folder["c.db"]),
            toMatch: shell.transit("compact", "--output", "d.db").object(),
            varying: ["path"])
    }
}
