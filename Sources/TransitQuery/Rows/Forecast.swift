import TransitModel
import TransitStore

/// What a row says of one call beyond its scheduled times.
package struct Forecast {
    private var status: LiveStatus = .scheduled
    private var expectedAt: Timestamp?
    private var delay: Int?
    private var expectedArrivalAt: Timestamp?

    /// Nothing is predicted.
    init() {}

    /// `isArrival` says which of the call's times the row is about.
    init(at call: Call, of run: Run, isArrival: Bool, zone: () throws -> TimeZoneRules) rethrows {
        guard run.state == .running, !call.isSkipped else {
            status = run.state == .running ? .skipped : .cancelled
            return
        }
        let time = call.time(isArrival: isArrival)
        status = run.isAdded ? .added : time.predicted == nil ? .scheduled : .live
        if let predicted = time.predicted { expectedAt = Timestamp(unixTime: predicted, in: try zone()) }
        if let predicted = call.arrival.predicted { expectedArrivalAt = Timestamp(unixTime: predicted, in: try zone()) }
        delay = call.isTimed && call.hasTimetable ? time.delay : nil
    }

    package func applied<Row>(to row: Row) -> Live<Row> {
        var live = Live(row)
        (live.status, live.delaySeconds) = (status, delay)
        (live.expectedAt, live.expectedArrivalAt) = (expectedAt, expectedArrivalAt)
        return live
    }
}
