import Foundation
import TestSupport
import Testing
import TransitKit
import TransitSQLite

/// A trap would end the test run, and an error of another type fails the test.
struct DamagedDatabaseTests {
    private let feeds: TestDatabase
    private let original: Data

    init() throws {
        feeds = try TestDatabase(fixture: "namesakes")
        try feeds.database.save(stop: "hub", as: "home")
        original = try Data(contentsOf: URL(fileURLWithPath: feeds.path))
    }

    /// Runs every query on a damaged copy, and says whether any reported the damage.
    private func isNoticed(in bytes: Data, after sql: String? = nil) throws -> Bool {
        let path = feeds.path + ".damaged"
        try bytes.write(to: URL(fileURLWithPath: path))
        // A constraint may refuse the value, which leaves the copy whole.
        if let sql { try? Database(path: path).executeStatements("PRAGMA synchronous = OFF; \(sql)") }
        var isNoticed = false
        for call in try EveryQuery.calls(on: TransitDatabase(path: path)) {
            do { try call() } catch let error as TransitError { isNoticed = isNoticed || error.code == .database }
        }
        return isNoticed
    }

    @Test func theWholeFileIsNotTakenForDamaged() throws {
        #expect(try !isNoticed(in: original))
        #expect(try isNoticed(in: original.prefix(original.count / 2)))
    }

    @Test(arguments: [
        ("_packed_stops", "stops"), ("_packed_patterns", "stops"), ("_packed_patterns", "offsets"),
        ("_packed_patterns", "runs"),
    ])
    func aPackedRowThatEndsEarly(table: String, column: String) throws {
        for length in ["0", "3", "length(\(column)) - 3"] {
            let cut = "UPDATE \(table) SET \(column) = substr(\(column), 1, \(length))"
            #expect(try isNoticed(in: original, after: cut))
        }
    }

    @Test func changedBytes() throws {
        var random = SeededGenerator(seed: 3)
        let filled = original.indices.filter { original[$0] != 0 }
        let noticed = try (0..<rounds(of: 60)).count { _ in
            var bytes = original
            for _ in 0..<3 { bytes[filled.randomElement(using: &random) ?? 0] = .random(in: 0...255, using: &random) }
            return try isNoticed(in: bytes)
        }
        #expect(noticed > 0)
    }

    @Test func changedValues() throws {
        let tables = [
            "_feeds", "_zones", "_services", "_patterns", "_pattern_stops", "_timings", "_runs", "_stops",
            "_stop_names", "_shape_chunks", "_packed_stops", "_packed_patterns",
        ]
        let values = [
            "NULL", "-1", "2147483647", "9223372036854775807", "-9223372036854775808", "9e999", "x'ffffff7f00'",
        ]
        let changes = try tables.flatMap { table in
            try Database(path: feeds.path).fetchAll("SELECT name FROM pragma_table_info(?)", [table]) { row in
                values.map { "UPDATE OR REPLACE \(table) SET \(row.string(at: 0)) = \($0)" }
            }.joined() + ["DELETE FROM \(table)", "DROP TABLE \(table)"]
        }
        var random = SeededGenerator(seed: 4)
        let noticed = try changes.shuffled(using: &random).prefix(rounds(of: 80)).count {
            try isNoticed(in: original, after: $0)
        }
        #expect(noticed > 0)
    }

    /// `TRANSIT_THOROUGH=1` tries every value in every column, and many more bytes.
    private func rounds(of usual: Int) -> Int {
        ProcessInfo.processInfo.environment["TRANSIT_THOROUGH"] == nil ? usual : 1500
    }
}
