import TestSupport
import Testing
import TransitKit

/// The stops lie due north of each other: B is 1,112 m from A, and C is 3,336 m from A.
struct NetworkTableTests: DiffFixture {
    private static let mixed = feed(
        [
            "a,R,week: A 06:50 B 07:00 C 07:20", "b,R,week: A 07:10 B 07:20 C 07:40",
            "c,R,week: A 07:40 B 07:50 C 08:10",
            "d,S,week: C 10:00 A 10:15", "e,N,week: A 24:30 B 24:36", "f,S,end: A 12:00 C 12:30",
        ],
        files: [
            "agency.txt": """
            agency_id,agency_name,agency_url,agency_timezone
            X,Town,https://example.org,Europe/Berlin
            Y,County,https://example.org,Europe/Berlin
            """,
            "routes.txt": "route_id,agency_id,route_short_name,route_type\nR,X,1,3\nS,Y,2,0\nN,,N,3",
            "calendar_dates.txt": "service_id,date,exception_type\nweek,20260514,2\nend,20260514,1\nweek,20260515,1",
        ])

    private let feeds: TestDatabase

    init() throws {
        feeds = try TestDatabase(Self.mixed)
    }

    private func query(_ configure: (inout StatsQuery) throws -> Void = { _ in }) throws -> StatsQuery {
        var query = StatsQuery(on: try Day(parsing: "2026-05-06"))
        try configure(&query)
        return query
    }

    @Test func aTripCountsInTheHourThatItStartsIn() throws {
        let rows = try feeds.database.networkStats(query(), by: .hour).rows
        #expect(rows.map(\.hour) == Array(6...24))
        #expect(rows.prefix(5).map(\.totals.trips) == [1, 2, 0, 0, 1])
        #expect(rows.prefix(5).map(\.totals.revenueHours) == [0.5, 1, 0, 0, 0.25])
        #expect(rows.prefix(5).map(\.departures) == [1, 5, 0, 0, 1])
        #expect(rows.prefix(5).map(\.totals.peakTrips) == [1, 2, 1, 0, 1])
    }

    @Test func aRouteThatNamesNoAgencyIsTheFirstOnes() throws {
        let agencies = try feeds.database.networkStats(query { $0.includesTotal = true }, by: .agency).rows
        #expect(agencies.map(\.agencyName) == ["County", "Town", nil] && agencies.map(\.totals.trips) == [1, 4, 5])
        let modes = try feeds.database.networkStats(query(), by: .mode).rows
        #expect(modes.map(\.mode) == [.bus, .tram] && modes.map(\.routeCount) == [2, 1])
    }

    @Test func eachPeriodIsWhatItsWindowGives() throws {
        let windows = try ["06:00-09:00", "09:00-15:00"].map(TimeWindow.init(parsing:))
        let rows = try feeds.database.routeStats(query { $0.periods = windows }).rows
        #expect(rows.map { $0.periods.map(\.totals.trips) } == [[3, 0], [0, 1], [0, 0]])
        let peak = try feeds.database.routeStats(query { $0.window = windows[0] }).rows[0]
        #expect(rows[0].periods[0].direction0 == peak.direction0 && peak.direction0?.medianSeconds == 1500)
    }

    @Test func aPeriodHasARouteThatRunsOnlyAsPartOfTheDayBefore() throws {
        var saturday = StatsQuery(on: try Day(parsing: "2026-05-09"))
        saturday.periods = [try TimeWindow(parsing: "00:00-04:00")]
        let rows = try feeds.database.routeStats(saturday).rows
        #expect(rows.map { "\($0.route.id) \($0.totals.trips) \($0.periods[0].totals.trips)" } == ["S 1 0", "N 0 1"])
    }

    @Test func aYearIsTheSumOfItsDates() throws {
        let year = try query {
            ($0.firstDate, $0.lastDate) = (try Day(parsing: "20260101"), try Day(parsing: "20261231"))
        }
        let row = try #require(feeds.database.networkStats(year).rows.first)
        // 19 weekdays of 1.85 hours, and 9 days of half an hour.
        #expect(row.totals.trips == 104 && row.totals.revenueHours == 39.65 && row.totals.revenueKilometers == 304.67)
        #expect("\(row.serviceDate) \(row.totals.lastServiceDate?.description ?? "")" == "2026-05-04 2026-05-31")
        #expect(row.totals.peakTrips == nil && row.departures == nil)
        #expect(try feeds.database.routeStats(year).rows.map(\.totals.trips) == [57, 28, 19])
        #expect(throws: TransitError.self) { try feeds.database.stopStats(year) }
    }

    @Test func onlyWhatIsInsideAnAreaCounts() throws {
        let areas = [
            NamedArea("South", .ring(south: 52.4, north: 52.505)),
            NamedArea(
                "Ring", .ring(south: 52.505, north: 52.6), .ring(south: 52.52, north: 52.525, west: 13.39, east: 13.41)),
            NamedArea("Far", .ring(south: 50, north: 51)),
        ]
        let asked = try query { ($0.areas, $0.routes) = (areas, ["R"]) }
        let rows = try feeds.database.networkStats(asked).rows
        #expect(rows.map(\.area?.name) == ["South", "Ring", "Far", "Outside"])
        #expect(rows.map(\.totals.revenueKilometers) == [1.67, 6.67, 0, 1.67])
        #expect(rows.map(\.totals.revenueHours) == [0.25, 1, 0, 0.25])
        #expect(rows.map(\.totals.trips) == [3, 0, 0, 0] && rows.map(\.totals.passingTrips) == [3, 3, 0, 3])
        #expect(try feeds.database.routeStats(asked).rows.map(\.area?.number) == [1, 2, nil])
        #expect(try feeds.database.stopStats(query { $0.areas = [areas[0]] }).rows.map(\.stop.id) == ["A"])
    }

    @Test func aStreetOnABorderCountsOnce() throws {
        let areas = [
            NamedArea("West", .ring(south: 52, north: 53, east: 13.4)),
            NamedArea("East", .ring(south: 52, north: 53, west: 13.4)),
        ]
        let rows = try feeds.database.networkStats(query { $0.areas = areas }).rows
        #expect(rows.map(\.totals.revenueKilometers) == [0, 14.46])
    }

    @Test func aComparisonHasTheTotalsOfBothReleases() throws {
        let changes = try diff(to: Self.feed(Self.trips + ["e,R,week: A 11:00 B 11:30"])).network
        #expect(changes.map(\.days) == ["weekday", "saturday", "sunday", "all"])
        #expect(changes.map(\.before.revenueHours) == [1, 0.5, 0.5, 24])
        #expect(changes.map(\.after.revenueHours) == [1.5, 0.5, 0.5, 34])
        #expect([changes[0].before.revenueKilometers, changes[0].after.revenueKilometers] == [10.01, 11.12])
        let trams = try diff(to: Self.feed()) { ($0.modes, $0.serviceDate) = ([.tram], .saturday) }.network
        #expect(trams.map { "\($0.days) \($0.before.trips) \($0.after.trips)" } == ["date 1 1"])
    }

    /// Trips at random along a shape that misses one stop, through a grid of triangles that leaves some of them out.
    @Test(arguments: 1...4, ["date", "night", "clock change", "year"])
    func everyTableAddsUpToTheNetwork(seed: Int, when: String) throws {
        var random = SeededGenerator(seed: seed)
        func position() -> String {
            "\(Double.random(in: 52.5...52.6, using: &random)),\(Double.random(in: 13.4...13.5, using: &random))"
        }
        let positions = (0..<6).map { _ in position() }
        let trips: [String] = (0..<40).map { number in
            var minute = Int.random(in: 0..<26 * 60, using: &random)
            let calls = (Int.random(in: 0...3, using: &random)..<6).map { stop in
                minute += Int.random(in: 0...25, using: &random)
                return "s\(stop) \(minute / 60):\(minute % 60 / 10)\(minute % 10)"
            }
            let (route, service) = (["R", "S", "N"][number % 3], ["week", "end"][number % 2])
            return "t\(number),\(route),\(service),,,\(number % 5 == 0 ? "" : "line"): " + calls.joined(separator: " ")
        }
        var feed = Self.feed(trips, from: 20_260_101, to: 20_261_231)
        let stops = positions.enumerated().map { "s\($0),s\($0),\($1)" }
        let shape = [0, 1, 2, 4, 5].map { "line,\(positions[$0]),\($0)" }
        feed.files["stops.txt"] = Array((["stop_id,stop_name,stop_lat,stop_lon"] + stops).joined(separator: "\n").utf8)
        feed.files["shapes.txt"] = Array(
            (["shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence"] + shape).joined(separator: "\n").utf8)
        for name in ["agency.txt", "routes.txt"] { feed.files[name] = Self.mixed.files[name] }
        let store = try TestDatabase(feed)

        var whole = StatsQuery(on: try Day(parsing: when == "clock change" ? "2026-10-25" : "2026-05-06"))
        if when == "night" || when == "clock change" { whole.window = try TimeWindow(parsing: "00:20-09:40") }
        if when == "year" { whole.firstDate = try Day(parsing: "2026-01-01") }
        var byArea = whole
        for cell in 0..<9 {
            let (row, column) = (Double(cell / 3), Double(cell % 3))
            let box: [Coordinate] = .ring(
                south: 52.5 + 0.03 * row, north: 52.5 + 0.03 * (row + 1), west: 13.4 + 0.03 * column,
                east: 13.4 + 0.03 * (column + 1))
            byArea.areas += [NamedArea("lower", Array(box[0...2])), NamedArea("upper", Array(box[2...4]))]
        }

        let network = try #require(store.database.networkStats(whole).rows.first)
        func expectNetwork(_ parts: [ServiceTotals]) throws {
            // Each row is rounded to a hundredth.
            let rounding = 0.005 * Double(parts.count + 1)
            #expect(parts.count > 1 && parts.map(\.trips).reduce(0, +) == network.totals.trips)
            #expect(abs(parts.map(\.revenueHours).reduce(0, +) - network.totals.revenueHours) <= rounding)
            let kilometers = try #require(network.totals.revenueKilometers)
            #expect(abs(parts.compactMap(\.revenueKilometers).reduce(0, +) - kilometers) <= rounding)
        }
        let tables: [(StatsQuery, NetworkGrouping?)] =
            [(whole, .hour), (whole, .agency), (whole, .mode), (byArea, nil), (byArea, .hour), (byArea, .mode)]
        for (query, grouping) in tables {
            let rows = try store.database.networkStats(query, by: grouping).rows
            try expectNetwork(rows.map(\.totals))
            #expect(rows.compactMap(\.departures).reduce(0, +) == network.departures ?? 0)
        }
        try expectNetwork(store.database.routeStats(byArea).rows.map(\.totals))
    }
}
