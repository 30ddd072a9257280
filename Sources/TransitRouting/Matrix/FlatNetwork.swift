import TransitSystem

/// The part of a network that one span of time touches, as plain arrays with every rule already applied.
///
/// It costs more to make than one search does, and makes each of a matrix's many searches several times quicker.
/// Times are seconds from the start of the span. Stops are numbered as in the `Network` that it was made from.
struct FlatNetwork: Sendable {
    /// A `Lane` on one date, with only its runs in the span and only the stops of its stretch.
    struct Lane {
        let calls: Range<Int>
        let runs: Range<Int>
        let firstTime: Int

        /// Where a run's times at a call are in `times`. A rank counts from the lane's first run.
        func timeIndex(rank: Int, call: Int) -> Int {
            firstTime &+ rank &* (calls.upperBound &- calls.lowerBound) &+ call &- calls.lowerBound
        }
    }

    /// One visit of a lane to a stop.
    struct Call {
        let stop: Int32
        let lane: Int32
        let canAlight: Bool
        /// Whether some link leaves from here.
        var hasLinks: Bool = false
    }

    struct Times {
        let arrival: Int32
        let departure: Int32
    }

    /// So many seconds to a stop or a destination.
    struct Step {
        let target: Int32
        let seconds: Int32
    }

    struct Boarding {
        let call: Int
        let rank: Int
        /// False where the rider could as well wait for any later run of the lane.
        let isOnlyRun: Bool
    }

    /// A way on from one run, which its lane's other runs do not share.
    struct Link {
        enum Outcome {
            case staysSeated(Boarding)
            case changes(Boarding)
            /// For every vehicle.
            case isReady(stop: Int, time: Int)
        }

        /// The call at which the rider leaves the run.
        let exit: Int
        let outcome: Outcome
    }

    var lanes: [Lane] = []
    var calls: [Call] = []
    var times: [Times] = []
    /// By stop: the calls at which riders can board.
    var boardableCalls: Lists<Int32> = Lists()
    /// The changes that are the same for all vehicles.
    var changes: WalkTable = WalkTable()
    /// By run.
    var links: Lists<Link> = Lists()

    var stopCount: Int { boardableCalls.count }
}

extension FlatNetwork.Step {
    init(to target: Int, seconds: Int) {
        self.init(target: Int32(target), seconds: Int32(clamping: seconds))
    }

    init(_ walk: Walk) {
        self.init(to: walk.stop.offset, seconds: walk.seconds)
    }
}
