import Dispatch
import Synchronization
import Testing
import TransitSQLite
import TransitStore
import TransitSystem

struct DatabaseControllerTests {
    struct Failure: Error {}

    let controller: DatabaseController

    init() throws {
        controller = DatabaseController(try Database(path: nil))
        try controller.inDatabase { try $0.executeStatements("CREATE TABLE t(n)") }
    }

    func numbers() throws -> [Int] {
        try controller.inDatabase { try $0.fetchAll("SELECT n FROM t ORDER BY rowid") { $0.int(at: 0) } }
    }

    func inTransaction<Value>(cancellation: Cancellation? = nil, _ body: (Database) throws -> Value) throws -> Value {
        try controller.inDatabase(cancellation: cancellation) { database in
            try database.inTransaction { try body(database) }
        }
    }

    @Test func manyThreadsNeverInterleave() throws {
        let failures = Mutex(0)
        let threads = DispatchGroup()
        for _ in 0..<16 {
            DispatchQueue(label: "test").async(group: threads) {
                for _ in 0..<50 {
                    let changed = try? inTransaction {
                        try $0.executeUpdate("INSERT INTO t VALUES (?)", [$0.fetchInt("SELECT count(*) FROM t")])
                    }
                    if changed != 1 { failures.withLock { $0 += 1 } }
                }
            }
        }
        threads.wait()
        #expect(failures.withLock { $0 } == 0)
        #expect(try numbers() == Array(0..<800))
    }

    @Test func queuedWorkRunsInOrder() throws {
        for number in 0..<200 {
            controller.enqueue {
                try $0.executeUpdate("INSERT INTO t VALUES (?)", [number])
            } completion: { _ in
            }
        }
        #expect(try numbers() == Array(0..<200))
    }

    @Test func aThrowUndoesOnlyItsOwnLevel() throws {
        try inTransaction { database in
            try database.executeUpdate("INSERT INTO t VALUES (1)")
            do {
                try database.inTransaction {
                    try database.inTransaction { _ = try database.executeUpdate("INSERT INTO t VALUES (2)") }
                    throw Failure()
                }
                Issue.record("the error was swallowed")
            } catch is Failure {}
            try database.inTransaction { _ = try database.executeUpdate("INSERT INTO t VALUES (3)") }
        }
        #expect(throws: Failure.self) {
            try inTransaction {
                try $0.executeUpdate("DELETE FROM t")
                throw Failure()
            }
        }
        #expect(try numbers() == [1, 3])
    }

    @Test func reentryIsAnErrorAndNoDeadlock() {
        let error = #expect(throws: SQLiteError.self) { try controller.inDatabase { _ in try numbers() } }
        #expect(error?.kind == .misuse)
    }

    @Test func aLeakedResultSetIsAnError() {
        #expect(throws: SQLiteError.self) { try controller.inDatabase { try $0.executeQuery("SELECT 1") } }
    }

    @Test func cancellingInterruptsAndRollsBack() throws {
        let cancellation = Cancellation()
        #expect(throws: CancellationError.self) {
            try inTransaction(cancellation: cancellation) { database in
                try database.executeUpdate("INSERT INTO t VALUES (1)")
                cancellation.cancel()
                return try database.fetchInt(
                    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n")
            }
        }
        #expect(try numbers() == [])
    }

    @Test func workAfterClosingFails() {
        controller.close()
        #expect(throws: SQLiteError.self) { try numbers() }
    }
}
