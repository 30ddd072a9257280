import TestSupport
import Testing
import TransitKit
import TransitSystem

/// The one trip leaves `A` at 08:00, and is at `B` at 08:10 and at `C` at 08:20.
struct MatrixTests {
    let store: TestDatabase
    var query: MatrixQuery

    init() throws {
        store = try TestDatabase(TestFeed())
        let points = zip(["a", "b", "c", "far"], [52.5, 52.51, 52.53, 52.6]).enumerated().map { number, place in
            MatrixPoint(
                id: place.0, coordinate: Coordinate(latitude: place.1, longitude: 13.4),
                opportunities: ["jobs": [1, 10, 100, 1000][number]])
        }
        query = MatrixQuery(from: .points(points), at: try Moment(parsing: "2026-05-11 07:55"))
        query.options.maxWalk = 400
    }

    private func rows(_ query: MatrixQuery) throws -> [String] {
        var rows: [String] = []
        try store.database.matrix(query) { row in
            let times = ([row.travelSeconds] + row.percentileSeconds).map { $0.map { "\($0 / 60)" } ?? "-" }
            rows.append(([row.fromID, row.toID] + times).joined(separator: " "))
        }
        return rows
    }

    @Test func pointsThatAreNotUTF8NeedTheirEncoding() throws {
        let folder = try TemporaryFolder()
        let path = try folder.write("p.csv", Array("id,lat,lon,".utf8) + [0xE5] + Array("r\na,1,1,2\n".utf8))
        let error = #expect(throws: TransitError.self) { try MatrixPlaces(contentsOfFile: path) }
        #expect(error?.message.contains("p.csv line 1 is not UTF-8") == true)
        _ = try MatrixPlaces(contentsOfFile: path, opportunities: ["år"], encoding: "latin1")
        withExtendedLifetime(folder) {}
    }

    @Test mutating func waitingCountsAndPairsOutOfReachAreLeftOut() throws {
        #expect(try rows(query) == ["a a 0", "a b 15", "a c 25", "b b 0", "b c 25", "c c 0", "far far 0"])
        query.within = .seconds(25 * 60)
        #expect(try rows(query).filter { $0.contains(" c ") } == ["c c 0"])
    }

    @Test mutating func aMinuteThatArrivesNowhereCountsAsTheSlowest() throws {
        (query.window, query.percentiles) = (.seconds(20 * 60), [5, 25, 100])
        #expect(
            try rows(query).filter { $0.hasPrefix("a b") || $0.hasPrefix("b c") } == [
                "a b - 10 14 -", "b c 19 10 14 -",
            ])
    }

    /// The trip has left, and next runs the day after.
    @Test mutating func aLongWaitIsExactToTheSecond() throws {
        (query.at, query.within) = (try Moment(parsing: "2026-05-11 08:00:07"), .seconds(366 * 86400))
        (query.window, query.percentiles) = (.seconds(5 * 60), [1, 100])
        var times: [Int?] = []
        try store.database.matrix(query) { if $0.fromID == "a", $0.toID == "b" { times = $0.percentileSeconds } }
        #expect(times == [86400 + 6 * 60 - 7, 86400 + 10 * 60 - 7])
    }

    @Test mutating func shardsAddUpToTheWhole() throws {
        let whole = try rows(query)
        for count in [1, 3, 6] {
            let parts = try (1...count).flatMap { number in
                query.shard = MatrixQuery.Shard(number, of: count)
                return try rows(query)
            }
            #expect(parts == whole)
        }
        query.shard = MatrixQuery.Shard(0, of: 2)
        try store.expectRefusal("no shard 0 of 2") { [self] in try rows(query) }
    }

    /// The trip leaves `A` at 08:00 in Berlin, and `B` at 08:10, which is 07:10 on the clocks there.
    @Test func eachOriginSetsOutOnItsOwnClocks() throws {
        let stops = """
            stop_id,stop_name,stop_lat,stop_lon,stop_timezone
            A,Alder,52.5,13.4
            B,Birch,52.51,13.4,Europe/Lisbon
            C,Cedar,52.53,13.4
            """
        let zones = try TestDatabase(TestFeed(["stops.txt": stops]))
        let points = Array(try #require(query.origins.points).prefix(3))
        for order in [points, [points[1], points[2], points[0]]] {
            var rows: Set<String> = []
            let query = MatrixQuery(
                from: .points(order), at: try Moment(parsing: "2026-05-11 07:05"), options: query.options)
            try zones.database.matrix(query) { rows.insert("\($0.fromID) \($0.toID) \(($0.travelSeconds ?? 0) / 60)") }
            #expect(rows == ["a a 0", "a b 65", "a c 75", "b b 0", "b c 15", "c c 0"])
        }
    }

    @Test func aSumOfFractionsIsTheSameInAnyOrder() throws {
        let here = Coordinate(latitude: 52.5, longitude: 13.4)
        let points = [0.1, 0.2, 0.3].map { MatrixPoint(id: "\($0)", coordinate: here, opportunities: ["jobs": $0]) }
        var sums: Set<Double> = []
        for order in [points, points.reversed()] {
            try store.database.accessibility(
                MatrixQuery(from: .points(order), at: query.at), to: ["jobs"], cutoffs: [.seconds(60)]
            ) { sums.insert($0.totals[0].sum) }
        }
        #expect(sums.count == 1)
    }

    @Test func opportunitiesAreSummedWithinEachCutoff() throws {
        var sums: [[Double]] = []
        try store.database.accessibility(query, to: ["jobs"], cutoffs: [.seconds(20 * 60), .seconds(30 * 60)]) {
            sums.append($0.totals.map(\.sum))
        }
        #expect(sums == [[11, 111], [10, 110], [100, 100], [1000, 1000]])
        try store.expectRefusal("no destination has \"schools\"") {
            try store.database.accessibility(query, to: ["schools"], cutoffs: [.seconds(60)]) { _ in }
        }
    }

    @Test mutating func theSummaryNamesPointsOffTheNetworkAndSaysWhyNothingRuns() throws {
        var streets = TestStreets()
        streets.add([.meters(east: 0, north: 0), .meters(east: 0, north: 1200)])
        try store.add(streets)
        query.limit = 2
        let summary = try store.database.matrix(query) { _ in }
        #expect(summary.pointsOffStreets == ["c", "far"] && summary.originsWithoutStops == ["far"])
        #expect(summary.destinationsWithoutStops == ["far"] && summary.followsStreets && summary.warnings.isEmpty)
        #expect(summary.rowCount == 2 && summary.isTruncated && summary.hint == nil)
        query.at = try Moment(parsing: "2019-01-01 08:00")
        let warnings = try store.database.matrix(query) { _ in }.warnings
        #expect(warnings.last?.hasPrefix("no ride fits") == true)
    }

    @Test func doubtfulAmountsAreWarnedOf() throws {
        let path = try store.folder.write("p.csv", "id,lat,lon,jobs\na,1,1,\nb,1,1\nc,1,1,-9\nd,1,1\ne,1,1,\"\"\n".utf8)
        let warnings = try MatrixPlaces(contentsOfFile: path, opportunities: ["jobs"]).warnings
        let expected: [String] = [
            "\(path) line 3 and 1 more: the row ends before an amount, which counts as 0",
            "\(path) line 4: an amount is negative, and lowers the sums",
        ]
        #expect(warnings == expected)
    }

    @Test func predictionsCount() throws {
        let live = try TestDatabase(.realtime)
        let message = try Proto.snapshot(at: may11(7, 55), [.update(.trip("T"), delay: 300)]).decoded()
        let reach = ReachQuery(from: "A", within: query.within, at: query.at)
        let expected = try live.database.reach(reach, realtime: [message]).rows.map {
            "\($0.stop.id) \($0.travelSeconds)"
        }
        #expect(try expected != live.database.reach(reach).rows.map { "\($0.stop.id) \($0.travelSeconds)" })
        var found: Set<String> = []
        try live.database.matrix(MatrixQuery(from: .stops, at: query.at), realtime: [message]) {
            if $0.fromID == "A" { found.insert("\($0.toID) \($0.travelSeconds ?? -1)") }
        }
        #expect(found == Set(expected))
    }

    @Test func cancellingEndsTheRows() throws {
        let cancellation = Cancellation()
        var origins: Set<String> = []
        #expect(throws: CancellationError.self) {
            try TransitDatabase(path: store.path, cancellation: cancellation).matrix(query) {
                origins.insert($0.fromID)
                cancellation.cancel()
            }
        }
        #expect(origins == ["a"])
    }

    @Test(arguments: [
        "id,lat,lon,jobs\na,52.5,13.4,7\nb,52.6,13.5,\n",
        "\u{FEFF}Jobs;Longitude;Latitude;ID\r\n7;13,4;52,5;a\r\n\r\nNA;13,5;52,6;\"b\"\r\n",
        "id,lat,lon,jobs\na,\"52,5\",\"13,4\",7\nb,\"52,6\",\"13,5\",0\n",
        "name\ty\tx\tjobs\n a \t52.5\t13.4\t7.0\nb\t52.6\t13.5\t0",
    ])
    func aFileOfPointsIsReadAsPeopleSaveIt(text: String) throws {
        let points = try MatrixPlaces(contentsOfFile: store.folder.write("p.csv", text.utf8), opportunities: ["jobs"])
        #expect(
            points
                == .points([
                    MatrixPoint(
                        id: "a", coordinate: Coordinate(latitude: 52.5, longitude: 13.4), opportunities: ["jobs": 7]),
                    MatrixPoint(
                        id: "b", coordinate: Coordinate(latitude: 52.6, longitude: 13.5), opportunities: ["jobs": 0]),
                ]))
    }

    @Test(arguments: [
        ("", "no column \"id\""), ("id,lat,jobs\na,1,1", "no column \"lon\""),
        ("id,lat,lon\na,1,1", "no column \"jobs\""),
        ("id,lat,lon,jobs\n", "has no points"), ("id,lat,lon,jobs\na,,1,1", "line 2: lat is blank"),
        ("id,lat,lon,jobs\na,5800000,390000,1", "not a position"), ("id,lat,lon,jobs\n,1,1,1", "the id is blank"),
        ("id,lat,lon,jobs\na,1,1,1\na,2,2,2", "that of line 2 too"), ("id,lat,lon,jobs\na,52,5,13,4,1", "more cells"),
        ("id,lat,lon,jobs\na,1,1,many", "jobs is \"many\""), ("id;lat;lon;jobs\na;52,5;13,4;1.200", "thousands"),
        ("id;lat;lon;jobs\na;52.5;13.4;1,200", "thousands"), ("id\tlat\tlon\tjobs\na\t52.5\t13.4\t1,200", "thousands"),
        ("id,lat,lon,jobs,note\na,1,1,1,200,", "line 2: there are more cells"),
        ("id,lat,lon,jobs,note\n\"a\",1,1,1,200,", "line 2: there are more cells"),
        ("id,lat,lon,jobs,Jobs\na,1,1,1,2", "\"Jobs\" is given twice"),
        ("zone,lat,lon,jobs\na,1,1,1", "or add one"), ("id,lat,lon,jobs\na,151.2,-33.9,1", "may be swapped"),
    ])
    func aBadFileOfPointsNamesItsFault(text: String, message: String) throws {
        let path = try store.folder.write("p.csv", text.utf8)
        try store.expectRefusal(message) { try MatrixPlaces(contentsOfFile: path, opportunities: ["jobs"]) }
    }
}
