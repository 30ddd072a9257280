import Dispatch
import TransitSystem

extension TransitDatabase {
    /// Gives departures to a `for try await` loop, so that a whole day of all stops takes little memory.
    public func departureSequence(_ query: DepartureQuery) -> DepartureSequence {
        DepartureSequence(database: self, query: query)
    }
}

/// The rows of a `DepartureQuery`. Each loop over it runs the query anew, and sees the feeds as they were at one instant.
///
/// The query runs up to 2,000 rows ahead of the loop, and writes to the database wait until it has ended. Leaving the
/// loop or cancelling its task ends it. So does taking no row for a minute while more remain to be read: the loop then
/// gets the rows read so far, and a `TransitError`.
public struct DepartureSequence: AsyncSequence, Sendable {
    public struct AsyncIterator: AsyncIteratorProtocol {
        fileprivate var rows: AsyncThrowingStream<Departure, any Error>.Iterator
        fileprivate let rowTaken: DispatchSemaphore

        public mutating func next() async throws -> Departure? {
            let row = try await rows.next()
            // A cancelled stream just ends, which would pass for a whole answer.
            try Task.checkCancellation()
            rowTaken.signal()
            return row
        }
    }

    fileprivate let database: TransitDatabase
    fileprivate let query: DepartureQuery
    package var mostRowsAhead: Int = 2000
    package var longestPauseSeconds: Int = 60

    public func makeAsyncIterator() -> AsyncIterator {
        let (rows, continuation) = AsyncThrowingStream.makeStream(of: Departure.self)
        let cancellation = Cancellation()
        let rowTaken = DispatchSemaphore(value: 0)
        // This is also called when the iterator is released.
        continuation.onTermination = { _ in
            cancellation.cancel()
            rowTaken.signal()
        }
        Threads.start("transit.sequence") {
            do {
                try runQuery(cancellation: cancellation, pacedBy: rowTaken) { continuation.yield($0) }
                continuation.finish()
            } catch {
                continuation.finish(throwing: error)
            }
        }
        return AsyncIterator(rows: rows.makeAsyncIterator(), rowTaken: rowTaken)
    }

    private func runQuery(cancellation: Cancellation, pacedBy rowTaken: DispatchSemaphore, send: (Departure) -> Void)
        throws
    {
        var sentCount = 0
        try database.with(cancellation: cancellation).forEachDeparture(query) { row in
            if sentCount >= mostRowsAhead, rowTaken.wait(timeout: .now() + .seconds(longestPauseSeconds)) == .timedOut {
                throw TransitError(
                    .limitExceeded, "no departure was taken for \(longestPauseSeconds) seconds, so the query ended",
                    advice: "For slow work on each row, get them all first with `departures(_:)`.")
            }
            try cancellation.check()
            send(row)
            sentCount += 1
        }
    }
}
