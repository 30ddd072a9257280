import TransitQuery
import TransitRealtime

/// A sequence of timed calls that a search can ride along.
final class Line {
    struct Call {
        /// In the network's `StopTable`.
        let stop: Int
        /// Among the calls of the pattern or the added trip, where those without a time count too.
        let position: Int
        /// Forward, whether riders can board; backward, whether they can alight.
        let canEnter: Directed<Bool>
        /// Whether the changes from here depend on the vehicle that a search came by.
        let tellsVehiclesApart: Directed<Bool>
    }

    enum Source {
        case scheduled(PatternRuns)
        /// One run that has predictions.
        case live(LiveRun, Lane)
        case added(AddedTrip, Lane)
    }

    /// Counts from 0 within the network.
    let index: Int
    let calls: [Call]
    let source: Source
    /// Whether a later run may allow a change that an earlier one does not.
    let hasVehicleRules: Bool

    init(index: Int, calls: [Call], source: Source, namesTrips: Bool) {
        self.index = index
        self.calls = calls
        self.source = source
        hasVehicleRules =
            namesTrips || calls.contains { $0.tellsVehiclesApart.forward || $0.tellsVehiclesApart.backward }
    }

    func lanes(on day: ServiceDay) throws -> [Lane] {
        switch source {
        case .scheduled(let runs): try runs.lanes(on: day.date)
        case .live(_, let lane), .added(_, let lane): [lane]
        }
    }
}

/// A line's calls at one stop.
struct Visit {
    let line: Int
    /// For each direction, how many of the line's calls come before the first call where a search can enter.
    let firstStep: Directed<Int?>

    init(_ line: Line, at stop: Int) {
        let calls = line.calls
        self.line = line.index
        firstStep = Directed { direction in
            calls.indices.first { step in
                let call = calls[direction.index(step, of: calls.count)]
                return call.stop == stop && call.canEnter[direction]
            }
        }
    }
}

/// A call with a time, as the timetable or a prediction has it. A network makes it a `Line.Call`.
struct TimedCall {
    let stopKey: Int
    let position: Int
    let canBoard: Bool
    let canAlight: Bool
}
