import TestSupport
import Testing
import TransitKit
import TransitQuery
import TransitStore

/// The packed tables only repeat others, and a feed that an earlier release imported has no rows in them.
struct PackedTableTests {
    /// A station and its platform lie pages apart, and trips call at a boarding area of that.
    private static var manyStops: TestFeed {
        let stops = (0..<150).map { "s\($0),Stop \($0),52.\(100 + $0),13.4,0,,\($0 % 3)" }
        let station = ["platform,Hub,52.5,13.4,0,hub,", "area,,52.5,13.4,4,platform,", "nowhere,Nowhere,,,0,,"]
        let header = "stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station,wheelchair_boarding"
        return TestFeed([
            "stops.txt": ([header, "hub,Hub,52.5,13.4,1,,2"] + stops + station).joined(separator: "\n"),
            "stop_times.txt": TestFeed.stopTimes(
                "T,08:00:00,08:01:00,s149,1", "T,,,s3,2", "T,08:20:00,08:20:00,area,3", "T,08:30:00,08:30:00,s149,4"),
            "transfers.txt": "from_stop_id,to_stop_id,transfer_type\ns70,hub,1\nunknown,s1,1\n",
        ])
    }

    @Test(arguments: 0..<8)
    func packedRowsEqualThoseThatTheyRepeat(seed: Int) throws {
        // The second feed's keys are moved as it is copied in.
        let feeds = try TestDatabase(seed.isMultiple(of: 2) ? Self.manyStops : RandomNetwork(seed: seed).feed)
        try feeds.add(seed.isMultiple(of: 2) ? RandomNetwork(seed: seed).feed : Self.manyStops, named: "second")
        try feeds.database.read { schedule in
            let (tables, packed) = (schedule.tables, schedule.packedPatterns)
            let pages = tables.packedStops(in: schedule.format)
            let firstKeys = try tables.stops.keys(among: .allFeeds).map(StopPage.firstKey(ofPageWith:)).uniqued()
            #expect(firstKeys.count == 4)
            for key in firstKeys { #expect(try pages.storedPage(from: key) == pages.pageFromRows(from: key)) }

            for key in try tables.patterns.keys(among: .allFeeds) {
                #expect(try packed.storedStops(of: key) == tables.patternStops.timedStops(of: key))
                let (runs, offsets) = try #require(try packed.storedRunsAndOffsets(of: key))
                let rows = try tables.runs.runs(of: key, takingWheelchairs: false)
                let unpacked = try runs.runs(ofServices: runs.serviceKeys.map { _ in true })
                #expect(unpacked.map(\.run) == rows.map(\.run) && unpacked.map(\.timingKey) == rows.map(\.timingKey))
                try tables.runs.forEachRun(of: schedule.patterns[key], where: { _ in true }) { timed in
                    for seconds in [timed.timing.arrivals, timed.timing.departures] {
                        #expect(offsets.count == seconds.count && zip(offsets, seconds).allSatisfy { $0 ~= Int($1) })
                    }
                }
            }
        }
    }

    @Test func aPatternWithTooManyRunsToPackIsStillRidden() throws {
        let frequencies = "trip_id,start_time,end_time,headway_secs\nT,00:00:00,24:00:00,5\n"
        let feeds = try TestDatabase(TestFeed(["frequencies.txt": frequencies]))
        #expect(try feeds.rows("SELECT count(*) FROM _packed_patterns") == ["0"])
        let at = try Moment(parsing: "2021-06-01 12:00:01")
        let journey = try feeds.database.plan(PlanQuery(from: .stop("A"), to: .stop("C"), at: at)).rows.first
        #expect(journey?.arrivesAt.description == "2021-06-01T12:20:05+02:00")
        let departure = try feeds.database.departures(DepartureQuery(stop: "B", at: at, limit: 1)).rows.first
        #expect(departure?.departsAt.description == "2021-06-01T12:00:05+02:00")
    }

    @Test func aBoardFindsTheSlowestAndTheFastestTimingAtTheEdgesOfItsWindow() throws {
        let feeds = try TestDatabase(
            TestFeed([
                "trips.txt": "route_id,service_id,trip_id\nR,daily,slow\nR,daily,fast\n",
                "stop_times.txt": TestFeed.stopTimes(
                    "slow,07:00:00,07:00:00,A,1", "slow,07:50:00,08:00:00,B,2", "slow,09:00:00,09:00:00,C,3",
                    "fast,08:09:00,08:09:00,A,1", "fast,08:09:59,08:09:59,B,2", "fast,08:20:00,08:20:00,C,3"),
            ]))
        let query = DepartureQuery(stop: "B", at: try Moment(parsing: "2021-06-01 08:00"), within: .seconds(600))
        #expect(try feeds.database.departures(query).rows.map(\.tripID) == ["slow", "fast"])
    }
}

extension TestDatabase {
    /// Leaves the tables and indexes that searches read as the first release made them.
    func unpack() throws {
        for table in ["_packed_stops", "_packed_patterns"] { try rows("DELETE FROM \(table)") }
        for column in ["from_stop_id", "to_stop_id", "from_trip_id", "to_trip_id"] {
            try rows("DROP INDEX _transfers_by_\(column)")
            let condition = column.hasSuffix("trip_id") ? "WHERE \(column) IS NOT NULL" : ""
            try rows("CREATE INDEX _transfers_by_\(column) ON _transfers(\(column)) \(condition)")
        }
    }
}
