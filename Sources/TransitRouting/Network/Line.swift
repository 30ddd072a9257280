import TransitModel
import TransitQuery
import TransitStore

/// A sequence of stops that a search can ride along: a pattern, or one run that has changed or is added.
final class Line: Sendable {
    enum Source {
        case scheduled(Pattern)
        indirect case changed(Run)

        /// Nil for an added run.
        var patternKey: PatternKey? {
            switch self {
            case .scheduled(let pattern): pattern.key
            case .changed(let run): run.id?.patternKey
            }
        }

        var routeKey: RouteKey? {
            switch self {
            case .scheduled(let pattern): pattern.route?.key
            case .changed(let run): run.trip.route?.key
            }
        }
    }

    enum Dates {
        /// Any service date of a zone.
        case inZone(TypedIndex<ServiceZone>)
        /// The date of its one run, and that run's `Lane.span`.
        case only(ServiceDay, span: ClosedRange<Int>)
    }

    let index: LineIndex
    /// At least two.
    let stops: [LineStop]
    let source: Source
    let dates: Dates
    let routeKey: RouteKey?
    let seatedRules: SeatedRules
    /// Whether its trips may have a `block_id`.
    let mayHaveBlocks: Bool
    /// Whether a later run may allow a change that an earlier one does not.
    let hasVehicleRules: Bool

    init(
        index: LineIndex, stops: [LineStop], source: Source, dates: Dates, seatedRules: SeatedRules, mayHaveBlocks: Bool
    ) {
        self.index = index
        self.stops = stops
        self.source = source
        self.dates = dates
        self.seatedRules = seatedRules
        self.mayHaveBlocks = mayHaveBlocks
        routeKey = source.routeKey
        hasVehicleRules = stops.contains { $0.tellsVehiclesApart.forward || $0.tellsVehiclesApart.backward }
    }

    var hasSeatedRules: Bool { !seatedRules.forward.isEmpty || !seatedRules.backward.isEmpty }

    func firstStop(going direction: Direction) -> LineStopIndex {
        LineStopIndex(direction == .forward ? 0 : stops.count - 1)
    }

    func lastStop(going direction: Direction) -> LineStopIndex {
        firstStop(going: direction.reversed)
    }

    func stop(atPosition position: Int) -> LineStopIndex? {
        stops.firstIndex { $0.position == position }.map { LineStopIndex($0) }
    }

    /// From one of its stops to its last.
    func stops(from first: LineStopIndex, going direction: Direction) -> StrideTo<LineStopIndex> {
        stride(from: first, to: lastStop(going: direction).advanced(by: direction.sign), by: direction.sign)
    }
}

/// The rules about staying seated, by the trip that a search comes on.
typealias SeatedRules = Directed<[TripKey: [SeatedRule]]>

/// One visit of a line to a stop, at a known time.
struct LineStop {
    let stop: StopIndex
    /// Among the stops of the pattern or the added trip, where those without a time count too.
    let position: Int
    /// Forward, whether riders can board; backward, whether they can alight.
    let canEnter: Directed<Bool>
    /// Whether the changes from here depend on the vehicle that a search came by.
    let tellsVehiclesApart: Directed<Bool>
}

/// A line, seen from a stop that it visits once or more.
struct LineAtStop {
    let line: LineIndex
    /// The first of those visits at which a search can enter.
    let entry: Directed<LineStopIndex?>

    init(_ line: Line, at stop: StopIndex) {
        self.line = line.index
        var entry = Directed<LineStopIndex?>(forward: nil, backward: nil)
        line.stops.withUnsafeBufferPointer { stops in
            for place in stops.indices where stops[place].stop == stop {
                if entry.forward == nil, stops[place].canEnter.forward { entry.forward = LineStopIndex(place) }
                if stops[place].canEnter.backward { entry.backward = LineStopIndex(place) }
            }
        }
        self.entry = entry
    }
}

/// A time zone in which the service dates of a feed's lines begin.
struct ServiceZone {
    let key: ZoneKey
    let rules: TimeZoneRules
    let feed: StoredFeed
}
