import TransitQuery
import TransitRealtime

/// A sequence of timed stops that a search can ride along.
final class Line {
    struct Stop {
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
    let stops: [Stop]
    let source: Source
    /// Whether a later run may allow a change that an earlier one does not.
    let hasVehicleRules: Bool

    init(index: Int, stops: [Stop], source: Source, namesTrips: Bool) {
        self.index = index
        self.stops = stops
        self.source = source
        hasVehicleRules =
            namesTrips || stops.contains { $0.tellsVehiclesApart.forward || $0.tellsVehiclesApart.backward }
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
    /// For each direction, how many of the line's stops come before the first call where a search can enter.
    let firstStep: Directed<Int?>

    init(_ line: Line, at stop: Int) {
        let stops = line.stops
        self.line = line.index
        firstStep = Directed { direction in
            stops.indices.first { step in
                let call = stops[direction.index(step, of: stops.count)]
                return call.stop == stop && call.canEnter[direction]
            }
        }
    }
}
