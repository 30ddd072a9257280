import TestSupport
import Testing
import TransitKit

struct DestinationTests {
    /// The signs at Alder, Birch, Cedar and Dogwood on a trip to Elm, whose own headsign is Town; then the destinations.
    @Test(arguments: [
        ("Birch,Cedar,Dogwood,Elm", "Town,Town,Town,Town"),
        ("BIRCH,Cedar,Dogw.,Elm", "Town,Town,Town,Town"),
        ("Cedar,Cedar,Elm,Elm", "Cedar,Cedar,Elm,Elm"),
        ("Birch,Birch,Elm,Elm", "Birch,Birch,Elm,Elm"),
        (",Cedar,Docks,Docks", "Town,Town,Docks,Docks"),
        ("Zoo,Mall,Pier,Docks", "Zoo,Mall,Pier,Docks"),
    ])
    func aSignThatMerelyNamesTheNextStopIsNoDestination(signs: String, destinations: String) throws {
        let signs = signs.split(separator: ",", omittingEmptySubsequences: false).map(String.init) + [""]
        let rows = ["A", "B", "C", "D", "E"].enumerated().map { "T,08:0\($0):00,\($1),\($0),\(signs[$0])\n" }
        let feeds = try TestDatabase(
            TestFeed([
                "stops.txt": """
                stop_id,stop_name,stop_lat,stop_lon
                A,Alder,1,1\nB,Birch,2,1\nC,Cedar,3,1\nD,Dogwood,4,1\nE,Elm,5,1
                """,
                "trips.txt": "route_id,service_id,trip_id,trip_headsign\nR,daily,T,Town\n",
                "stop_times.txt": "trip_id,departure_time,stop_id,stop_sequence,stop_headsign\n" + rows.joined(),
            ]))
        let boards = try ["A", "B", "C", "D"].flatMap { try feeds.departures($0, on: "2026-05-11") }
        #expect(boards.compactMap(\.destination).joined(separator: ",") == destinations)
        #expect(boards.map(\.headsign) == signs.dropLast().map { $0.isEmpty ? "Town" : $0 })

        let diverted = Proto.update(.trip("T"), properties: Proto().text(5, "Depot"))
        #expect(try feeds.live("A", at: may11(8), [diverted]).rows.map(\.scheduled.destination) == ["Depot"])
    }
}
