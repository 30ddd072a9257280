import Synchronization
import Testing
import TransitSQLite
import TransitSystem

@testable import TransitStore

struct BatchWriterTests {
    let controller: DatabaseController

    init() throws {
        controller = DatabaseController(try Database(path: nil))
        try controller.inDatabase { try Store.migrator.migrate($0, at: "memory") }
    }

    @Test(arguments: [(1, 25), (10, 3), (25, 1), (1000, 1)])
    func rowsArriveInBatchesOfTheGivenSize(batchSize: Int, batches: Int) throws {
        let handedOver = Mutex(0)
        let writer = BatchWriter(controller, batchSize: batchSize, cancellation: Cancellation()) {
            handedOver.withLock { $0 += 1 }
        }
        var table = TableWriter<ZonesTable>(.zones, writer: writer)
        for _ in 0..<25 { try table.append(name: "zone") }
        try table.finish()
        try writer.finish()
        #expect(handedOver.withLock { $0 } == batches + 1, "the batches, and then the indexes")
        #expect(
            try controller.inDatabase { try $0.fetchAll("SELECT zone_key FROM _zones") { $0.int(at: 0) } }
                == Array(0..<25))
    }

    @Test func theFirstFailureComesBackAndStopsTheRest() throws {
        let writer = BatchWriter(controller, batchSize: 1, cancellation: Cancellation())
        let error = #expect(throws: SQLiteError.self) {
            try writer.enqueue { try $0.executeStatements("NONSENSE") }
            try writer.enqueue { try $0.executeStatements("INSERT INTO _zones VALUES (1, 'x')") }
            try writer.finish()
        }
        writer.abandon()
        #expect(error?.sql == "NONSENSE")
        #expect(try controller.inDatabase { try $0.fetchAll("SELECT 1 FROM _zones") { $0.int(at: 0) } } == [])
    }
}
