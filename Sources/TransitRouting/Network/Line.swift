import TransitModel
import TransitQuery
import TransitStore

/// A sequence of stops that a search can ride along: a pattern, or one run that has changed or is added.
struct Line {
    enum Dates {
        /// Any service date of a zone.
        case inZone(TypedIndex<ServiceZone>)
        /// The date of its one run.
        case only(ArenaArray<LineTable.Day>)
    }

    let index: LineIndex
    /// At least two.
    let stops: ArenaArray<LineStop>
    /// Nil for an added run.
    let patternKey: PatternKey?
    let routeKey: RouteKey?
    let dates: Dates
    /// Bounds on the times of its runs, in seconds from a service date's origin.
    let span: ClosedRange<Int>
    /// Whether its trips may have a `block_id`.
    let mayHaveBlocks: Bool
    let hasSeatedRules: Bool
    /// Whether a later run may allow a change that an earlier one does not.
    let hasVehicleRules: Bool
    /// Set where it has one run, as most lines of a railway do. That run's lanes are the same on all its dates.
    let onlyRun: (service: TypedIndex<ServiceKey>, lanes: ArenaArray<Lane>)?

    var mayGoOnAsOtherTrips: Bool { mayHaveBlocks || hasSeatedRules }

    func stop(atPosition position: Int) -> LineStopIndex? {
        stops.firstIndex { $0.position == position }.map { LineStopIndex($0) }
    }

    /// Those that a search comes to after one of them.
    func stops(after stop: LineStopIndex, going direction: Direction) -> Slice<ArenaArray<LineStop>> {
        direction == .forward ? stops[(stop.offset + 1)...] : stops[..<stop.offset]
    }
}

/// One visit of a line to a stop, at a known time.
struct LineStop {
    let stop: StopIndex
    private let storedPosition: Int32
    /// Forward, whether riders can board; backward, whether they can alight.
    var canEnter: Directed<Bool>
    /// Whether the changes from here depend on the vehicle that a search came by.
    var tellsVehiclesApart: Directed<Bool> = Directed(forward: false, backward: false)
    /// Whether its departure belongs to another line of the same run. See `RideTimes`.
    var departsOnOtherLine: Bool = false

    init(_ stop: StopIndex, position: Int, canEnter: Directed<Bool>) {
        self.stop = stop
        storedPosition = Int32(position)
        self.canEnter = canEnter
    }

    /// Among the stops of the pattern or the added trip, where those without a time count too.
    var position: Int { Int(storedPosition) }
}

/// A line, seen from a stop that it visits once or more.
struct LineAtStop {
    /// All that it takes to find when a line is caught that has one run, and no rule or block that sets one date's apart.
    struct LoneRun {
        let zone: TypedIndex<ServiceZone>
        let service: TypedIndex<ServiceKey>
        /// At the entry, from a service date's origin.
        let entrySeconds: Directed<Int32>
    }

    let line: LineIndex
    /// The first of those visits at which a search can enter.
    private(set) var entry: Directed<LineStopIndex?> = Directed(forward: nil, backward: nil)
    private(set) var loneRun: LoneRun?

    init(_ line: Line, at stop: StopIndex) {
        self.line = line.index
        var visitCount = 0
        for place in line.stops.indices where line.stops[place].stop == stop {
            if entry.forward == nil, line.stops[place].canEnter.forward { entry.forward = LineStopIndex(place) }
            if line.stops[place].canEnter.backward { entry.backward = LineStopIndex(place) }
            visitCount += 1
        }
        guard visitCount == 1, !line.hasVehicleRules, !line.mayGoOnAsOtherTrips, case .inZone(let zone) = line.dates,
            let (service, lanes) = line.onlyRun, let place = (entry.forward ?? entry.backward)?.offset,
            lanes[0].stretch == Stretch(first: LineStopIndex(0), last: LineStopIndex(line.stops.count - 1))
        else { return }
        let (start, offsets) = (lanes[0].times[0].start, lanes[0].offsets)
        loneRun = LoneRun(
            zone: zone, service: service,
            entrySeconds: Directed(forward: start &+ offsets[2 * place + 1], backward: start &+ offsets[2 * place]))
    }
}

/// A time zone in which the service dates of a feed's lines begin.
struct ServiceZone {
    let key: ZoneKey
    let rules: TimeZoneRules
    let feed: StoredFeed
    let mayHaveBlocks: Bool
}

typealias LineIndex = TypedIndex<Line>
typealias LineStopIndex = TypedIndex<LineStop>
