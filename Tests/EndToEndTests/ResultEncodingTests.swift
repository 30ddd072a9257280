import Foundation
import TestSupport
import Testing
import TransitKit

/// Holds the library's encoding of each result equal to its command's JSON.
@Suite struct ResultEncodingTests {
    let shell: Shell
    let database: TransitDatabase
    let at: Moment = .unixTime(may11(7, 55))
    let atOption: String = "--at @\(may11(7, 55))"

    init() throws {
        var feed = TestFeed.realtime
        feed.files["stops.txt", default: []] += "\nA,Again,52.5,13.4,,,".utf8
        feed.files["transfers.txt"] = Array("from_stop_id,to_stop_id,transfer_type\nB1,B2,3".utf8)
        shell = try Shell(feed)
        database = TransitDatabase(path: shell.folder["transit.db"])
    }

    private var board: DepartureQuery {
        var query = DepartureQuery(stop: "B1", at: at)
        query.destination = "C"
        return query
    }

    /// The values of `varying` change from call to call, so only their keys are compared.
    private func expect(
        _ results: [some Encodable], toEqual line: String, varying: [String] = [],
        sourceLocation: SourceLocation = #_sourceLocation
    ) throws {
        func comparable(_ json: Data) throws -> String {
            var row = try #require(JSONSerialization.jsonObject(with: json) as? [String: Any])
            for key in varying where row[key] != nil { row[key] = "" }
            return String(
                decoding: try JSONSerialization.data(withJSONObject: row, options: .sortedKeys), as: UTF8.self)
        }
        let lines = try shell.script("transit \(line) --format jsonl").expectSuccess().lines
        let written = try lines.map { try comparable(Data($0.utf8)) }
        let encoded = try results.map { try comparable(JSONEncoder().encode($0)) }
        #expect(!encoded.isEmpty && encoded == written, "\(line)", sourceLocation: sourceLocation)
    }

    @Test func scheduleRows() throws {
        try expect(database.departures(board).rows, toEqual: "departures B1 --to C \(atOption)")
        try expect(database.departures(DepartureQuery(stop: "B1", at: at)).rows, toEqual: "departures B1 \(atOption)")
        try expect(
            database.trip(TripQuery(id: "T", serviceDate: Day(parsing: "2026-05-11"))).rows,
            toEqual: "trip T --date 2026-05-11")
        let center = Coordinate(latitude: 52.501, longitude: 13.4)
        try expect(database.stops().rows, toEqual: "stops")
        try expect(database.stops(StopQuery(near: center)).rows, toEqual: "stops-near 52.501 13.4")
        try expect(
            database.stops(StopQuery(near: center, servedWithin: .seconds(600), at: at)).rows,
            toEqual: "stops-near 52.501 13.4 --served-within 10m \(atOption)")
        var routes = RouteQuery()
        try expect(database.routes(routes).rows, toEqual: "routes")
        routes.includesStops = true
        try expect(database.routes(routes).rows, toEqual: "routes --with-stops")
    }

    @Test func databaseRows() throws {
        try expect([database.save(stop: "A", as: "home").first], toEqual: "saved")
        try expect([database.rememberRealtimeSources([shell.folder["transit.db"]]).first], toEqual: "realtime")
        try expect(database.feeds().rows, toEqual: "feeds")
        try expect(database.schema().rows, toEqual: "schema")
        try expect(database.notices().rows, toEqual: "notices")
        let sql = "SELECT 1 AS x, 1.5 AS x, NULL AS a, x'0aff' AS b, 1e999 AS c"
        try expect(database.sql(SQLQuery(sql)).rows, toEqual: "sql \"\(sql)\"")
        var streets = TestStreets()
        streets.add((0...20).map { Coordinate(latitude: 52.5 + Double($0) / 1000, longitude: 13.4) })
        try shell.folder.write("town.osm.pbf", streets.blocks.joined())
        try expect([database.importStreets(from: [shell.folder["town.osm.pbf"]])], toEqual: "streets")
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
        try expect(database.departures(board, realtime: messages).rows, toEqual: "departures B1 --to C \(live)")
        try expect(database.alerts(AlertQuery(at: at), realtime: messages).rows, toEqual: "alerts \(live)")
        var vehicles = VehicleQuery()
        vehicles.at = at
        try expect(database.vehicles(vehicles, realtime: messages).rows, toEqual: "vehicles \(live)")
        vehicles.center = Coordinate(latitude: 52.5, longitude: 13.4)
        try expect(database.vehicles(vehicles, realtime: messages).rows, toEqual: "vehicles --near 52.5,13.4 \(live)")
    }

    @Test func journeysAndMatrices() throws {
        var plan = PlanQuery(from: "A", to: "E", at: at)
        plan.listsStops = true
        try expect(database.plan(plan).rows, toEqual: "plan A E --stops \(atOption)")
        try expect(
            database.reach(ReachQuery(from: "A", within: .seconds(3600), at: at)).rows,
            toEqual: "reach A --within 1h \(atOption)")
        try expect(
            database.isochrones(IsochroneQuery(from: "A", bands: [.seconds(600)], at: at)).rows,
            toEqual: "reach A --bands 10m \(atOption)")

        try shell.folder.write("points.csv", "id,lat,lon,jobs\na,52.5,13.4,2\nb,52.501,13.4,0.5".utf8)
        var query = MatrixQuery(
            from: try MatrixPlaces(contentsOfFile: shell.folder["points.csv"], opportunities: ["jobs"]), at: at)
        (query.window, query.percentiles) = (.seconds(300), [25])
        let matrix = "matrix --from points.csv --window 5m --percentiles 25 \(atOption)"
        var times: [TravelTime] = []
        _ = try database.matrix(query, each: { times.append($0) })
        try expect(times, toEqual: matrix)
        var totals: [Accessibility] = []
        _ = try database.accessibility(
            query, to: ["jobs"], cutoffs: [.seconds(30), .seconds(600)], each: { totals.append($0) })
        try expect(totals, toEqual: "\(matrix) --opportunities jobs --cutoffs 30s,10m")
    }

    @Test func analysisRows() throws {
        let day = try Day(parsing: "2026-05-11")
        try expect(
            database.calendar(CalendarQuery(from: day, through: day)).rows,
            toEqual: "calendar --dates 2026-05-11..2026-05-11")
        let (query, stats) = (StatsQuery(on: day), "stats --date 2026-05-11 --by")
        try expect(database.routeStats(query).rows, toEqual: "\(stats) route")
        try expect(database.stopStats(query).rows, toEqual: "\(stats) stop")
        try expect(database.segmentStats(query).rows, toEqual: "\(stats) segment")
        try expect(database.networkStats(query).rows, toEqual: "\(stats) network")
        for grouping in [NetworkGrouping.hour, .agency, .mode] {
            try expect(database.networkStats(query, by: grouping).rows, toEqual: "\(stats) \(grouping)")
        }
        var (byPeriod, byYear) = (query, StatsQuery())
        byPeriod.periods = [.daytime]
        try expect(database.routeStats(byPeriod).rows, toEqual: "\(stats) route --periods 07:00-19:00")
        byYear.firstDate = day
        try expect(database.networkStats(byYear).rows, toEqual: "stats --by network --dates 2026-05-11..")

        let source = Repository.fixture("demo")
        let diff = try database.diff(DiffQuery(from: .stored("default"), to: .file(source), on: day))
        let line = "diff default '\(source)' --date 2026-05-11 --by"
        try expect(diff.routes, toEqual: "\(line) route")
        try expect(diff.stops, toEqual: "\(line) stop")
        try expect(diff.trips, toEqual: "\(line) trip")
        try expect(diff.dates, toEqual: "\(line) date")
        try expect(diff.network, toEqual: "\(line) network")
        try expect(diff.transfers, toEqual: "\(line) transfer")
        try expect(
            FeedValidator(options: ValidationOptions(date: day)).validate(source).findings,
            toEqual: "validate '\(source)' --date 2026-05-11 --fail-on never --examples 5")
    }

    @Test func summaries() throws {
        let source = Repository.fixture("demo")
        try expect(
            [TransitDatabase(path: shell.folder["a.db"]).importFeed(from: source)],
            toEqual: "import '\(source)' --db b.db", varying: ["seconds"])
        try expect([database.export(to: shell.folder["a"])], toEqual: "export b", varying: ["path"])
        try expect(
            [database.compact(output: shell.folder["c.db"])], toEqual: "compact --output d.db", varying: ["path"])

        let server = try TestServer(serving: .realtime, etag: "1")
        try shell.transit("import", server.url(), "--name", "web").expectSuccess()
        try expect(database.updateFeeds(), toEqual: "update", varying: ["seconds"])
    }
}
