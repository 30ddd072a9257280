import TransitKit
import TransitRendering

/// What a command has in a request, in place of the process's streams, signals and downloads.
package final class Exchange {
    package static let mostRows: Int = 100_000
    static let mostBytes: Int = 64_000_000

    /// The server's, with this request's cancellation.
    package let database: TransitDatabase
    package let remarks: Remarks = Remarks()
    /// Nil where no realtime source bore on the answer.
    package var liveReport: LiveReport?
    package private(set) lazy var output: Output = Output(isCancelled: { [database] in
        database.cancellation.isCancelled
    }) { [unowned self] bytes in
        guard body.count + bytes.count <= Self.mostBytes else { throw Self.tooMuch(Wording.size(Self.mostBytes)) }
        body.append(contentsOf: bytes)
    }
    /// It is gathered whole, so that a slow client holds no lock on the database, and a late failure has its status.
    private(set) var body: [UInt8] = []
    private var rowCount: Int = 0
    private let realtime: SharedRealtime
    private let queue: CommandQueue

    init(database: TransitDatabase, realtime: SharedRealtime, queue: CommandQueue) {
        self.database = database
        self.realtime = realtime
        self.queue = queue
    }

    /// Fails past the limit, since an answer that was cut short would pass for a whole one.
    package func countRow() throws {
        rowCount += 1
        if rowCount > Self.mostRows { throw Self.tooMuch(Wording.count(Self.mostRows, "row")) }
    }

    /// What some remembered sources have now. While it waits for one, another request has its turn.
    package func read(_ requests: [RealtimeRequest]) throws -> [RealtimeRequest: SourceState] {
        let fetches = realtime.refresh(requests)
        if !fetches.isEmpty {
            try queue.steppingAside { for fetch in fetches { try fetch.wait(cancellation: database.cancellation) } }
        }
        return realtime.states(of: requests)
    }

    private static func tooMuch(_ limit: String) -> TransitError {
        TransitError(
            .limitExceeded, "the answer is over the server's limit of \(limit)",
            advice: "Ask for fewer rows or fields, or use the command line.")
    }
}
