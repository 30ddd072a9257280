import TestSupport
import Testing
import TransitKit

/// What counts as the same trip, and which of its changes are seen.
struct DiffTripTests: DiffFixture {
    private static let nights: [String: String?] = [
        "calendar.txt": TestFeed.calendar(
            "all,1,1,1,1,1,1,1,20260504,20260531", "fri,0,0,0,0,1,0,0,20260504,20260531",
            "sat,0,0,0,0,0,1,0,20260504,20260531", "week,1,1,1,1,1,0,0,20260504,20260531",
            "end,0,0,0,0,0,1,1,20260504,20260531")
    ]

    private static func nightly(_ trips: String...) -> TestFeed {
        feed(trips + ["day,R,all: A 12:00 C 12:20"], files: nights)
    }

    private static func zoned(_ zone: String, _ trips: [String]) -> TestFeed {
        let agency = "agency_id,agency_name,agency_url,agency_timezone\nX,Example,https://example.org,\(zone)"
        return feed(trips, files: nights.merging(["agency.txt": agency]) { $1 })
    }

    @Test func aTrainCountsOnceHoweverItsCalendarIsSplit() throws {
        let split = Self.nightly("w,R,week: A 08:00 C 08:20", "e,R,end: A 08:00 C 08:20")
        let later = try diff(from: split, to: Self.nightly("x,R,week: A 08:05 C 08:25", "y,R,end: A 08:05 C 08:25"))
        #expect(later.routes.map { counts($0.service) } == [[0, 0, 1, 0, 0]] && later.trips.map(\.dates.count) == [28])
        #expect(try diff(from: split, to: Self.nightly()).routes.map { counts($0.service) } == [[0, 1, 0, 0, 0]])
        let fewer = try diff(from: split, to: Self.nightly("x,R,week: A 08:05 C 08:25"))
        #expect(fewer.trips.map { $0.isRetimed && $0.isRedated } == [true])
    }

    @Test func trainsThatLeaveTogetherCountEach() throws {
        let both = Self.nightly("p,R,all: A 08:00 C 08:20", "q,R,all: A 08:00 C 08:20")
        #expect(try diff(from: both, to: Self.nightly()).routes.map { counts($0.service) } == [[0, 2, 0, 0, 0]])
        let one = try diff(from: both, to: Self.nightly("r,R,all: A 08:00 C 08:20"))
        #expect(one.routes.map { counts($0.service) } == [[0, 1, 0, 0, 0]])
    }

    @Test(arguments: [("fri", "sat"), ("all", "all")])
    func aNightTripIsTheSameUnderEitherDate(evening: String, morning: String) throws {
        let (late, early) = (
            Self.nightly("n,R,\(evening): A 24:30 B 24:40"), Self.nightly("m,R,\(morning): A 00:30 B 00:40")
        )
        #expect(try diff(from: late, to: early).rowCount == 0)
        #expect(try diff(from: early, to: late).rowCount == 0)
        #expect(try diff(from: late, to: early) { $0.serviceDate = .saturday }.rowCount == 0)
    }

    @Test func aTripMayMoveAcrossMidnight() throws {
        let old = Self.nightly("n,R,fri: A 23:55 B 24:05")
        let moved = try diff(from: old, to: Self.nightly("m,R,sat: A 00:05 B 00:15"))
        #expect(moved.trips.map(\.shiftSeconds) == [600] && moved.stops == [])
        #expect(moved.dates.map(\.serviceDate).first == CivilDate("2026-05-09") && moved.dates.count == 4)
        let dayEarlier = try diff(from: old, to: Self.nightly("m,R,fri: A 00:05 B 00:15"))
        #expect(dayEarlier.routes.map { counts($0.service) } == [[1, 1, 0, 0, 0]])
    }

    @Test func aTimeZoneCountsWhereItMovesTrips() throws {
        let trips = ["a,R,all: A 08:00 C 08:20", "b,R,all: A 09:00 C 09:20", "c,R,all: A 23:30 C 23:50"]
        let old = Self.zoned("Europe/Berlin", trips)
        let moved = try diff(from: old, to: Self.zoned("Europe/London", trips))
        #expect(moved.trips.map(\.shiftSeconds) == [3600, 3600, 3600] && moved.stops == [])
        #expect(moved.routes.map { [$0.oldTimeZone, $0.timeZone] } == [["Europe/Berlin", "Europe/London"]])
        #expect(try diff(from: old, to: Self.zoned("Europe/Paris", trips)).rowCount == 0)
        let rewritten = ["x,R,all: A 09:00 C 09:20", "y,R,all: A 10:00 C 10:20", "z,R,all: A 00:30 C 00:50"]
        #expect(try diff(from: old, to: Self.zoned("Europe/Athens", rewritten)).rowCount == 0)
    }

    @Test func aStopShowsATimeZoneOfItsOwn() throws {
        let stops = "stop_id,stop_name,stop_lat,stop_lon,stop_timezone\nA,Alder,52.5,13.4,\nB,Birch,52.51,13.4,\n"
        let diff = try diff(to: Self.feed(files: ["stops.txt": stops + "C,Cedar,52.53,13.4,Europe/Kyiv"]))
        #expect(diff.stops.map { [$0.stop.id, $0.timeZone] } == [["C", "Europe/Kyiv"]] && diff.routes == [])
    }

    @Test func headsignsAreThoseThatRidersRead() throws {
        func feed(trip: String, atStops signs: [String]) -> TestFeed {
            let rows = zip(["A", "B", "C"], signs).enumerated().map { "T,8:\($0)0:00,\($1.0),\($0),\($1.1)" }
            return TestFeed([
                "trips.txt": "route_id,service_id,trip_id,trip_headsign\nR,daily,T,\(trip)",
                "stop_times.txt": "trip_id,departure_time,stop_id,stop_sequence,stop_headsign\n"
                    + rows.joined(separator: "\n"),
            ])
        }
        let old = feed(trip: "Zoo", atStops: ["", "", ""])
        #expect(try diff(from: old, to: feed(trip: "", atStops: ["Zoo", "Zoo", "Depot"])).rowCount == 0)
        let changed = try diff(from: old, to: feed(trip: "Zoo", atStops: ["", "Pier", ""]))
        #expect(changed.trips.map { [$0.oldTrip?.headsign, $0.trip.headsign] } == [["Zoo", "Zoo / Pier"]])
        #expect(changed.routes.map { counts($0.service) + [$0.service.headsignsChanged] } == [[0, 0, 0, 0, 0, 1]])
    }

    @Test(arguments: [
        (["52.5,13.4", "52.515,13.4001", "52.52,13.4", "52.53,13.4"], 0), (["52.53,13.4", "52.5,13.4"], 0),
        (["52.5,13.4", "52.52,13.402", "52.53,13.4"], 1), ([], 1),
    ])
    func aShapeCountsWhereItLeadsElsewhere(points: [String], changed: Int) throws {
        func feed(shape: String, _ points: [String]) -> TestFeed {
            let rows =
                ["shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence"]
                + points.enumerated().map { "\(shape),\($1),\($0)" }
            return Self.feed(
                ["a,R,week,,,\(shape): A 08:00 C 08:20"], files: ["shapes.txt": rows.joined(separator: "\n")])
        }
        let diff = try diff(from: feed(shape: "s", ["52.5,13.4", "52.53,13.4"]), to: feed(shape: "t", points))
        #expect(diff.trips.count == changed && diff.trips.allSatisfy(\.hasNewShape))
    }

    @Test func hoursOnDemandAreTimes() throws {
        func feed(until end: String) -> TestFeed {
            TestFeed([
                "stop_times.txt":
                    "trip_id,stop_id,stop_sequence,start_pickup_drop_off_window,end_pickup_drop_off_window\n"
                    + "T,A,1,08:00:00,\(end)\nT,C,2,08:00:00,\(end)"
            ])
        }
        #expect(
            try diff(from: feed(until: "18:00:00"), to: feed(until: "17:00:00")).trips.map(\.shiftSeconds) == [-3600])
    }

    @Test func everyTripOfACrowdIsPaired() throws {
        func feed(_ prefix: String, _ calls: String) -> TestFeed {
            Self.feed((0..<150).map { "\(prefix)\($0),R,week: \(calls)" })
        }
        let old = feed("o", "A 08:00 B 08:10 C 08:20")
        #expect(
            try diff(from: old, to: feed("n", "A 08:02 B 08:12 C 08:22")).routes.map { counts($0.service) } == [
                [0, 0, 150, 0, 0]
            ])
        #expect(
            try diff(from: old, to: feed("n", "A 08:02 C 08:22")).routes.map { counts($0.service) } == [
                [0, 0, 0, 150, 0]
            ])
    }

    @Test func renamedRoutesOnTheSameStopsAreToldApartByTheirTrains() throws {
        func feed(_ name: (Int) -> String) -> TestFeed {
            let trips = (0..<80).map { number in
                let (ends, minute) = (number % 2 == 0 ? ["A", "C"] : ["C", "A"], 10 + number / 2)
                return "t\(name(number)),\(name(number)),week: \(ends[0]) 08:\(minute) \(ends[1]) 09:\(minute)"
            }
            let routes = ["route_id,route_short_name,route_type"] + (0..<80).map { "\(name($0)),\(name($0)),2" }
            return Self.feed(trips, files: ["routes.txt": routes.joined(separator: "\n")])
        }
        let diff = try diff(from: feed { "old\($0)" }, to: feed { "new\(99 - $0)" })
        #expect(diff.routes.count == 80 && diff.routes.allSatisfy(\.isRenamed) && diff.trips == [])
    }
}
