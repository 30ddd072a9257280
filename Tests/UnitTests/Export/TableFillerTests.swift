import TestSupport
import Testing
import TransitSQLite
import TransitSystem

@testable import TransitExport

/// SQLite itself is the judge of the pages: it checks them, reads them, and goes on writing to them.
struct TableFillerTests {
    private let folder: TemporaryFolder
    private let file: File
    private let database: Database

    init() throws {
        folder = try TemporaryFolder()
        file = try File(creating: folder["a.db"])
        database = try Database(path: file.path)
        try database.executeStatements(
            """
            PRAGMA page_size = \(PageFile.pageSize); PRAGMA auto_vacuum = NONE; PRAGMA synchronous = OFF;
            CREATE TABLE t(id INTEGER PRIMARY KEY, name TEXT, value); CREATE INDEX by_name ON t(name);
            """)
    }

    private func fill(with rows: [[SQLiteValue]]) throws {
        let pages = try PageFile(file, cancellation: Cancellation())
        var filler = TableFiller(root: 2, indexes: [(column: 0, root: 3)], in: pages)
        for row in rows { try filler.append(row) }
        try filler.finish()
        let read = try database.fetchAll("SELECT name, value FROM t ORDER BY id") {
            [$0.value(at: 0), $0.value(at: 1)]
        }
        let isSame = read == rows
        #expect(isSame)
    }

    private func expectSound() throws {
        #expect(try database.fetchAll("PRAGMA integrity_check") { $0.string(at: 0) } == ["ok"])
    }

    /// Four or five of these names fill a page, so the counts end on each side of full pages, at three heights.
    @Test(arguments: Array(0...32) + [2500])
    func anyNumberOfRowsMakesSoundTrees(count: Int) throws {
        try fill(with: (0..<count).map { [.text("\($0 * 7919 % 101)" + String(repeating: "x", count: 900)), .null] })
        try expectSound()
        try database.executeStatements("DELETE FROM t WHERE id % 3 = 0; INSERT INTO t(name) SELECT name FROM t")
        try expectSound()
    }

    @Test func valuesOfEveryTypeAndWidthComeBack() throws {
        let edges: [Int] = (0..<63).flatMap { (bit: Int) -> [Int] in [1 << bit, (1 << bit) - 1] }
        let integers: [Int] = edges + edges.map { ~$0 } + [.min, .max]
        let others: [SQLiteValue] = [.null, .real(-0.1), .real(1e300), .text(""), .blob([]), .blob([0, 255])]
        let names: [SQLiteValue] = [.text("é"), .null, .text(""), .text("z"), .text("a"), .text("ab"), .text("B")]
        let values = integers.map(SQLiteValue.integer) + others
        try fill(with: values.enumerated().map { [names[$0 % names.count], $1] })
        try expectSound()
        #expect(try database.fetchInt("SELECT min(id) FROM t INDEXED BY by_name WHERE name = 'ab'") == 6)
    }

    /// The lengths lie around those at which an index entry, and then a row, needs one overflow page and a second.
    @Test func longValuesOverflow() throws {
        let lengths = [990..<1010, 4045..<4100, 4570..<4590, 5080..<5100, 8140..<8160, 70_000..<70_001].joined()
        try fill(with: lengths.map { [.text(String(repeating: "\($0 % 10)", count: $0)), .integer($0)] })
        try expectSound()
    }

    @Test func aRecordMayHaveALongHeader() throws {
        for count in 124...129 {
            let columns = (0..<count).map { "c\($0)" }.joined(separator: ", ")
            try database.executeStatements("CREATE TABLE t\(count)(id INTEGER PRIMARY KEY, \(columns))")
            let root = try #require(try database.fetchInt("SELECT max(rootpage) FROM sqlite_master"))
            var filler = TableFiller(root: root, indexes: [], in: try PageFile(file, cancellation: Cancellation()))
            try filler.append((0..<count).map(SQLiteValue.integer))
            try filler.finish()
            #expect(try database.fetchInt("SELECT c\(count - 1) FROM t\(count)") == count - 1)
        }
    }

    /// The file is sparse, with a header that counts its pages up to just before 1 GiB.
    @Test func thePageOfSQLitesLocksIsPassedOver() throws {
        try #require(lseek(file.descriptor, 28, SEEK_SET) == 28)
        try file.write(UInt32((1 << 30) / PageFile.pageSize - 2).bigEndianBytes)
        try fill(with: (0..<20).map { [.null, .text(String(repeating: "x", count: 3000 + $0))] })
    }
}
