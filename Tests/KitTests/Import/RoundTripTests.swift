import TestSupport
import Testing
import TransitKit
import TransitModel

/// A random feed, written as an export writes it, so that the export has to have the same lines.
private struct RandomFeed {
    var random: SeededGenerator
    var tables: [String: (header: String, rows: [String])] = [:]

    init(seed: Int) {
        random = SeededGenerator(seed: seed)
        tables["stops.txt"] = (
            "stop_id,stop_name,stop_lat,stop_lon,Own", (0..<6).map { "s\($0),\(text()),\(real()),\(real()),\(text())" }
        )
        tables["trips.txt"] = ("trip_id,route_id,service_id,trip_headsign", (0..<12).map { "t\($0),R,daily,\(text())" })
        tables["stop_times.txt"] = (
            "trip_id,stop_sequence,stop_id,arrival_time,departure_time,stop_headsign,pickup_type,shape_dist_traveled,feed",
            (0..<11).flatMap { stopTimes(of: "t\($0)") }
        )
        tables["shapes.txt"] = (
            "shape_id,shape_pt_sequence,shape_pt_lat,shape_pt_lon,shape_dist_traveled,Own",
            (0..<4).flatMap { shape("h\($0)") }
        )
        tables["fare_attributes.txt"] = ("fare_id,price", ["f,2.50", "g,"])
        tables["Extra.csv"] = ("id,,Text", (0..<3).map { "\($0),x,\(text())" })
    }

    mutating func pick<Value>(_ values: Value...) -> Value { values[Int.random(in: values.indices, using: &random)] }

    mutating func text() -> String { pick("", "plain", "007", "\"a, b\"", "\"say \"\"hi\"\"\"", "=1+1", "東\\京\u{1}") }

    mutating func real() -> String {
        let number = Double.random(in: -80...80, using: &random)
        return pick("", "\(number)", "\((number * 1e5).rounded() / 1e5)", "\(number * 1e-200)", "\(number * 1e200)")
    }

    mutating func stopTimes(of trip: String) -> [String] {
        var (time, sequence) = (Int.random(in: 0..<100_000, using: &random), -1)
        return (0..<pick(1, 2, 3, 70)).map { _ in
            (time, sequence) = (time + pick(0, 60, 61, 3000), sequence + pick(1, 1, 5_000_000_000))
            let times = [time, time + pick(0, 0, 30)].map {
                pick("", ServiceTime.text(seconds: $0), ServiceTime.text(seconds: $0))
            }
            return
                "\(trip),\(sequence),s\(pick(0, 1, 5)),\(times[0]),\(times[1]),\(text()),\(pick("", "0", "1", "300")),\(real()),\(text())"
        }
    }

    mutating func shape(_ id: String) -> [String] {
        let (isTidy, scale) = (pick(true, false), pick(1e5, 1e7, 1e15))
        var sequence = 0
        return (0..<pick(1, 64, 65, 130)).map { _ in
            sequence += pick(1, 1, 1, 10_000)
            let values = (0..<3).map { _ in
                isTidy ? "\((Double.random(in: -1...2, using: &random) * scale).rounded() / scale)" : real()
            }
            return "\(id),\(sequence),\(values.joined(separator: ",")),\(text())"
        }
    }

    mutating func feed(shuffled: Bool) -> TestFeed {
        var files: [String: String?] = ["locations.geojson": #"{"features": []}"#]
        for (name, table) in tables.sorted(by: { $0.key < $1.key }) {
            files[name] =
                ([table.header] + (shuffled ? table.rows.shuffled(using: &random) : table.rows)).joined(separator: "\n")
                + "\n"
        }
        return TestFeed(files)
    }
}

struct RoundTripTests {
    @Test(arguments: 0..<12)
    func aRandomFeedSurvivesImportAndExport(seed: Int) throws {
        var model = RandomFeed(seed: seed)
        let (sorted, shuffled) = (try TestDatabase(), try TestDatabase(TestFeed()))
        let feed = model.feed(shuffled: false)
        try sorted.add(feed, named: "x") { $0.batchSize = 1 + seed * 7 }
        // As a second feed, it is also copied under other keys.
        try shuffled.add(model.feed(shuffled: true), named: "x")
        try shuffled.database.removeFeed(named: "default")
        #expect(try sorted.dump() == shuffled.dump())

        try shuffled.database.export(to: shuffled.folder["out"])
        for (name, content) in feed.files {
            let exported = try shuffled.folder.read("out/\(name)")
            #expect(lines(exported) == lines(content), "\(name)")
        }
        try shuffled.database.export(to: shuffled.folder["out.zip"])
        let again = try TestDatabase()
        try again.database.importFeed(from: shuffled.folder["out.zip"], options: ImportOptions(name: "x"))
        #expect(try again.dump() == sorted.dump())
    }

    private func lines(_ bytes: [UInt8]) -> [String] {
        String(decoding: bytes, as: UTF8.self).replacing("-0.0,", with: "0.0,").split(separator: "\n").map(String.init)
            .sorted()
    }

    @Test(arguments: ["out.zip", "out"])
    func anExportOverwritesOnlyByForce(name: String) throws {
        let store = try TestDatabase(TestFeed(["levels.txt": "level_id\n1\n"]))
        try store.database.export(to: store.folder[name])
        try store.add(TestFeed())
        try store.expectRefusal("`force`", code: .wouldOverwrite) { try store.database.export(to: store.folder[name]) }
        if name == "out" { try store.folder.write("out/mine.md", [1]) }
        try store.database.export(to: store.folder[name], force: true)
        #expect(
            try store.database.importFeed(from: store.folder[name], options: ImportOptions(name: "again")).rows[
                "levels"] == nil)
        if name == "out" { #expect(try store.folder.read("out/mine.md") == [1]) }
        if name == "out" { #expect(try store.folder.read("out/levels.txt.old") == Array("level_id\n1\n".utf8)) }
    }

    @Test func anExportHasPlainDecimalsAndWarnsOfASuppliedZone() throws {
        let (store, stops) = (
            try TestDatabase(), "stop_id,stop_lat,stop_lon\nA,51.5,-0.00005\nB,0.000012345,1\nC,,\n"
        )
        try store.add(TestFeed(["stops.txt": stops, "agency.txt": nil])) { $0.timeZone = "UTC" }
        #expect(try store.database.export(to: store.folder["out"]).warnings.joined().contains("`timeZone`"))
        #expect(try store.folder.read("out/stops.txt") == Array(stops.utf8))
    }

    @Test func anExportNeedsToKnowWhichFeed() throws {
        let store = try TestDatabase(TestFeed())
        try store.add(TestFeed(), named: "other")
        try store.expectRefusal("`feed`", "default, other") { try store.database.export(to: store.folder["out"]) }
        #expect(try store.database.export(feed: "other", to: store.folder["out"]).rows["stops"] == 3)
    }

    @Test func aStoredNameNeverBecomesAPath() throws {
        let store = try TestDatabase(TestFeed(["notes.txt": "a,b\n1,2\n"]))
        try store.rows("UPDATE _files SET file_name = '../escaped.txt' WHERE view_name = 'notes'")
        try store.expectRefusal("damaged") { try store.database.export(to: store.folder["out"]) }
    }
}
