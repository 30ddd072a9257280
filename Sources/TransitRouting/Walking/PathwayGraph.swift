import TransitModel
import TransitStore

/// The pathways of one feed, and the quickest ways along them.
struct PathwayGraph: Sendable {
    private struct Step {
        let pathway: Pathway
        let end: Pathway.End
    }

    /// What a pathway takes where the feed gives no time.
    private static let liftSeconds: Int = 60
    private static let secondsPerStair: Int = 1

    private var steps: Directed<[StopKey: [Step]]> = Directed { _ in [:] }
    /// Where pathways meet each stop: at the stop itself, or at its boarding areas.
    private var endsOfStop: [StopKey: Set<StopKey>] = [:]
    /// The ends that pathways lead to from some entrance, or from which they lead to one.
    private var joinedToEntrances: Set<StopKey> = []

    init(_ pathways: [Pathway], entrances: Set<StopKey>) {
        for pathway in pathways {
            add(pathway, from: pathway.from, to: pathway.to)
            if pathway.isBidirectional { add(pathway, from: pathway.to, to: pathway.from) }
        }
        let starts = endsOfStop.keys.filter(entrances.contains)
        joinedToEntrances = ends(from: starts, going: .forward).union(ends(from: starts, going: .backward))
    }

    func touches(_ stop: StopKey) -> Bool {
        endsOfStop[stop] != nil
    }

    func isJoinedToEntrance(_ stop: StopKey) -> Bool {
        endsOfStop[stop]?.isDisjoint(with: joinedToEntrances) == false
    }

    /// By Dijkstra's algorithm, the seconds to each stop that pathways lead to, or going backward, from.
    func seconds(from start: StopKey, going direction: Direction, avoidsSteps: Bool, speed: Double) -> [StopKey: Int] {
        var found: [StopKey: Int] = [:]
        var visited: Set<StopKey> = []
        // The nearest comes last.
        var queue = (endsOfStop[start] ?? []).map { (seconds: 0, stop: $0, platform: start) }
        while let (seconds, stop, platform) = queue.popLast() {
            guard visited.insert(stop).inserted else { continue }
            for reached in [stop, platform] where found[reached] == nil { found[reached] = seconds }
            for step in steps[direction][stop] ?? [] where !(avoidsSteps && step.pathway.barsWheelchairs) {
                let total = seconds + Self.seconds(along: step.pathway, speed: speed)
                queue.insert(
                    (total, step.end.stopKey, step.end.platformKey), at: queue.partitionPoint { $0.seconds <= total })
            }
        }
        return found
    }

    private mutating func add(_ pathway: Pathway, from start: Pathway.End, to end: Pathway.End) {
        steps.forward[start.stopKey, default: []].append(Step(pathway: pathway, end: end))
        steps.backward[end.stopKey, default: []].append(Step(pathway: pathway, end: start))
        for side in [start, end] {
            endsOfStop[side.stopKey, default: []].insert(side.stopKey)
            endsOfStop[side.platformKey, default: []].insert(side.stopKey)
        }
    }

    private func ends(from starts: [StopKey], going direction: Direction) -> Set<StopKey> {
        var (reached, waiting) = (Set(starts), starts)
        while let stop = waiting.popLast() {
            for step in steps[direction][stop] ?? [] where reached.insert(step.end.stopKey).inserted {
                waiting.append(step.end.stopKey)
            }
        }
        return reached
    }

    private static func seconds(along pathway: Pathway, speed: Double) -> Int {
        if let seconds = pathway.seconds { return seconds }
        if pathway.isLift { return liftSeconds }
        let straight = pathway.from.position.flatMap { pathway.to.position?.distance(to: $0) }
        let walking = Int(((pathway.meters ?? straight ?? 0) / speed).rounded(.up))
        return max(walking, (pathway.stairCount ?? 0) * secondsPerStair)
    }
}
