import TestSupport
import Testing

@Suite struct ItineraryTests {
    @Test func oneNoteServesBothEndsOfARide() throws {
        let times =
            "trip_id,departure_time,stop_id,stop_sequence,pickup_type,drop_off_type\nT,08:00:00,A,1,3,3\nT,08:20:00,C,2,3,3"
        let shell = try Shell(TestFeed(["stop_times.txt": times]))
        let lines = try shell.script("transit plan A C --at 2026-05-11 7:55 --next 1 --format table").lines
        let notes = lines.filter { $0.contains("driver") }.map { $0.drop { $0 == " " } }
        #expect(notes == ["arrange with the driver to be picked up and set down"])
    }

    @Test func marksLaterDaysAndBookingsAndLeavesOutAWalkOfNoLength() throws {
        let shell = try Shell(
            TestFeed([
                "stops.txt": """
                stop_id,stop_name,stop_lat,stop_lon
                A,Alder,50,13
                B,Birch,51,13
                C,Cedar,52,13
                C2,Cedar Yard,52,13
                D,Dogwood,53,13
                """,
                "trips.txt": "route_id,service_id,trip_id,trip_short_name\nR,daily,T,49\nR,daily,U,",
                "stop_times.txt": """
                trip_id,arrival_time,departure_time,stop_id,stop_sequence,pickup_type,drop_off_type
                T,08:00:00,08:00:00,A,1,2,0
                T,30:00:00,30:00:00,B,2,0,0
                T,50:00:00,50:00:00,C,3,0,0
                U,09:00:00,09:00:00,C2,1,0,0
                U,27:20:00,27:20:00,D,2,0,3
                """,
            ]))
        let plan = ["plan", "A", "D", "--at", "2026-05-11 07:00", "--stops"]
        let expected = """
            2026-05-11 08:00 to 2026-05-14 03:20  67 h 20 min, 1 transfer
              08:00    Alder
                         bus 1 (49) to Cedar, 2 stops, 42 h
                         book with the agency to be picked up
                         06:00+1  Birch
              02:00+2  Cedar
                         change, 7 h
              09:00+2  Cedar Yard
                         bus 1 to Dogwood, 1 stop, 18 h 20 min
                         arrange with the driver to be set down
              03:20+3  Dogwood

            """
        #expect(try shell.transit(plan + ["--next", "1", "--format", "table"]).output == expected)
        #expect(try shell.transit(plan + ["--format", "table"]).lines.count { $0.hasPrefix("2026") } == 3)
        let legs = try shell.transit(plan + ["--legs"]).rows()
        #expect(legs.map { $0["pickup_type"] as? Int } == [2, nil, 0])
        #expect(legs.map { $0["drop_off_type"] as? Int } == [0, nil, 3])
        #expect((legs[0]["stops"] as? [[String: Any]])?.map { $0["stop_id"] as? String } == ["B"])
    }
}
