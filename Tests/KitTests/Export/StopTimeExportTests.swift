import TestSupport
import Testing
import TransitKit

@Suite struct StopTimeExportTests {
    /// The trips share a pattern, so the later ones are written over the first one's rows.
    @Test(arguments: [false, true])
    func tripsOfOnePatternKeepTheirOwnIDsAndTimes(hasUnknownColumn: Bool) throws {
        let lines = [
            "stop_sequence,departure_time,trip_id,stop_id,stop_headsign,arrival_time",
            #"1,08:00:30,plain,A,"East, then ""north""",08:00:00"#, "2,,plain,B,,", "3,08:19:59,plain,C,,08:19:59",
            #"1,99:59:59,"a,""b",A,"East, then ""north""",99:59:58"#, #"2,,"a,""b",B,,"#,
            #"3,100:10:00,"a,""b",C,,100:00:00"#,
        ]
        let text = lines.enumerated().map { hasUnknownColumn ? "\($1),note\($0)\n" : "\($1)\n" }.joined()
        let test = try TestDatabase(
            TestFeed([
                "trips.txt": "route_id,service_id,trip_id\nR,daily,plain\nR,daily,bare\nR,daily,\"a,\"\"b\"",
                "stop_times.txt": text,
            ]))
        try test.database.export(to: test.folder["out"])
        #expect(String(decoding: try test.folder.read("out/stop_times.txt"), as: UTF8.self) == text)
    }
}
