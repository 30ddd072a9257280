import TransitModel
import TransitStore

/// A departure takes its riders somewhere: to a later stop or zone where they may get off, or on into another trip.
package struct DepartureRule {
    private let schedule: Schedule

    package init(_ schedule: Schedule) {
        self.schedule = schedule
    }

    /// For a run that is as scheduled, whose other calls need not be read.
    package func departs(_ call: PatternStop, _ run: StoredRun, on date: CivilDate) throws -> Bool {
        guard call.canBoard else { return false }
        return try call.hasLaterExit
            || schedule.links.continues(RunID(run, along: call.pattern.key, on: date), after: call.position)
    }

    /// Whether a board of departures, or of arrivals, has a row for a run at one of its positions.
    package func lists(_ run: Run, at position: Int, asArrival: Bool) throws -> Bool {
        guard asArrival ? run.calls[position].canAlight : run.calls[position].canBoard else { return false }
        // An added run may go on to stops that the schedule does not have.
        guard !asArrival, let id = run.id else { return true }
        let stopKey = run.calls[position].stopKey
        return try run.calls[(position + 1)...].contains { $0.setsDown && $0.stopKey != stopKey }
            || schedule.links.continues(id, after: position)
    }
}
