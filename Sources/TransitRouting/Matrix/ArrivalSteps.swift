/// The arrivals at each destination from one origin, over the minutes of a window.
///
/// Many minutes share an arrival, since their riders wait for the same vehicle. So only the steps are kept.
/// Times are seconds from the start of the window.
struct ArrivalSteps {
    /// Whoever sets out at this minute, or at an earlier one that has no step of its own, arrives at this time.
    private struct Step {
        let minute: Int32
        let arrival: Int32
        /// The destination's step at a later minute.
        let later: Int32
    }

    /// The travel times of one step: `count` of them, a minute apart, from the shortest up.
    private struct Series {
        let wholeMinutes: Int
        let seconds: Int
        let count: Int
    }

    private static var noStep: Int32 { -1 }

    /// By destination.
    private var earliestArrivals: [Int32]
    private var earliestSteps: [Int32]
    private var steps: [Step] = []

    // Room to work in, which is kept to spare allocations.
    private var series: [Series] = []
    /// By whole minutes of travel: how many more series have a time there than a minute before.
    private var growth: [Int32] = []
    private var seconds: [Int] = []

    init(destinationCount: Int) {
        earliestArrivals = Array(repeating: .max, count: destinationCount)
        earliestSteps = Array(repeating: Self.noStep, count: destinationCount)
    }

    mutating func removeAll() {
        for destination in earliestSteps.indices {
            (earliestArrivals[destination], earliestSteps[destination]) = (.max, Self.noStep)
        }
        steps.removeAll(keepingCapacity: true)
    }

    /// Minutes have to come latest first, and each at most once for a destination.
    @inline(__always)
    mutating func arrive(at destination: Int, time: Int, minute: Int) {
        guard time < earliestArrivals[destination] else { return }
        earliestArrivals[destination] = Int32(time)
        steps.append(Step(minute: Int32(minute), arrival: Int32(time), later: earliestSteps[destination]))
        earliestSteps[destination] = Int32(steps.count - 1)
    }

    func isReached(_ destination: Int) -> Bool { earliestSteps[destination] != Self.noStep }

    /// Sets each of `times` to the travel time of that rank among the minutes, or to `.max` where too few arrive.
    /// `ranks` count from 1, and rise.
    mutating func travelTimes(to destination: Int, ranks: [Int], into times: inout [Int]) {
        for place in times.indices { times[place] = .max }
        guard isReached(destination) else { return }
        let first = steps[Int(earliestSteps[destination])]
        guard first.later != Self.noStep else {
            // All who arrive do so together, so the later a rider sets out, the shorter the time.
            for place in ranks.indices where ranks[place] <= first.minute + 1 {
                times[place] = Int(first.arrival) - 60 * (Int(first.minute) + 1 - ranks[place])
            }
            return
        }
        let fastest = findSeries(to: destination)
        // The times are counted a whole minute at a time. Only those of the minute that holds a rank are sorted.
        let slowest = series.reduce(fastest) { max($0, $1.wholeMinutes + $1.count) }
        growth.append(contentsOf: repeatElement(0, count: max(0, slowest + 1 - growth.count)))
        for one in series {
            growth[one.wholeMinutes] += 1
            growth[one.wholeMinutes + one.count] -= 1
        }
        var (place, countBelow, count) = (0, 0, 0)
        for minutes in fastest...slowest {
            count += Int(growth[minutes])
            growth[minutes] = 0
            while place < ranks.count, ranks[place] <= countBelow + count {
                times[place] = 60 * minutes + seconds(ofRank: ranks[place] - countBelow, past: minutes)
                place += 1
            }
            countBelow += count
        }
    }

    /// Returns the whole minutes of the shortest travel time.
    private mutating func findSeries(to destination: Int) -> Int {
        series.removeAll(keepingCapacity: true)
        var (next, minuteBefore, fastest) = (earliestSteps[destination], -1, Int.max)
        while next != Self.noStep {
            let step = steps[Int(next)]
            let shortest = Int(step.arrival) - 60 * Int(step.minute)
            series.append(
                Series(wholeMinutes: shortest / 60, seconds: shortest % 60, count: Int(step.minute) - minuteBefore))
            (next, minuteBefore, fastest) = (step.later, Int(step.minute), min(fastest, shortest / 60))
        }
        return fastest
    }

    private mutating func seconds(ofRank rank: Int, past minutes: Int) -> Int {
        seconds.removeAll(keepingCapacity: true)
        for one in series where one.wholeMinutes <= minutes && minutes < one.wholeMinutes + one.count {
            seconds.append(one.seconds)
        }
        seconds.sort()
        return seconds[rank - 1]
    }
}
