import TransitModel

/// A way to travel, with what a rider would weigh it by. Its names are looked up only if it is listed.
struct Choice {
    /// Unix times.
    let departsAt: Int
    let arrivesAt: Int
    /// The seconds that a rider would add to its length, for its walks, waits, rides and `risk`.
    var effort: Int
    /// The seconds that its tight changes may cost, each weighed by how likely it is to be missed.
    var risk: Int = 0
    /// The Unix times of its longest wait between two vehicles.
    var longestWait: Range<Int> = 0..<0
    var secondsOnFoot: Int = 0
    var runs: [LaneRun] = []
    var rideCount: Int = 0
    /// Nil where it is one walk, or has two walks in a row.
    var itinerary: Itinerary?
    /// The same journey for a rider who stays on a vehicle that goes all the way, and makes no risky change from it.
    var stayingAboard: [Choice] = []
    let journey: () throws -> Journey

    var seconds: Int { arrivesAt - departsAt }
    /// How long it feels.
    var cost: Int { seconds + effort }

    /// The Unix time at which a search in that direction sets out on it.
    func start(going direction: Direction) -> Int { direction == .forward ? departsAt : arrivesAt }
    func end(going direction: Direction) -> Int { start(going: direction.reversed) }

    /// Whether it has clearly less walking than a walk of some seconds.
    func savesWalking(over seconds: Int) -> Bool { secondsOnFoot + EffortScale.leastSaving < seconds }

    func ridesSameVehicles(as other: Choice) -> Bool {
        runs.elementsEqual(other.runs) { $0 == $1 || ($0.id != nil && $0.id == $1.id) }
    }
}

/// What a plan is to list, which says how far its searches look.
enum Listing {
    /// The fastest journey, and all that are easier.
    case best
    /// So many, one after another.
    case next(Int)
    /// All that no other beats on departure, arrival and rides, which set out within some seconds.
    case window(Int)
}

/// The choices of a rider who is ready at one time.
struct ChoicesAtOnce {
    /// Never empty.
    var fastest: [Choice]
    /// Found at a slower pace, which is not always tried.
    var easier: [Choice] = []
    /// The Unix time of the last start that has the same choices.
    let lastStart: Int
}

/// Finds the choices between two places.
protocol ChoiceFinder: AnyObject {
    /// For a rider who is ready at the Unix time `start`, and has to end by `end`. Nil where there are none.
    func choices(going direction: Direction, from start: Int, until end: Int, for listing: Listing) throws
        -> ChoicesAtOnce?
    /// The walk all the way, which sets out at `start`. Nil where it is too long.
    func walk(going direction: Direction, from start: Int) throws -> Choice?
}
