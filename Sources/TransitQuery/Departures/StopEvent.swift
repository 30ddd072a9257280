import TransitStore

/// A stored run at one call on one service date. A board scans these, since they cost far less than a whole `Run`.
package struct StopEvent: Sendable {
    package let call: PatternStop
    package let run: StoredRun
    package let day: ServiceDay
    package let seconds: CallSeconds

    var runID: RunID { RunID(run, along: call.pattern.key, on: day.date) }

    /// In Unix time.
    package func time(isArrival: Bool) -> Int {
        day.origin + (isArrival ? seconds.arrival : seconds.departure)
    }
}
