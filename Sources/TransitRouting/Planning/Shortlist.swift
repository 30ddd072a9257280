import TransitModel

/// Picks the choices that are worth listing: the fastest, and those that differ from it enough to matter.
struct Shortlist {
    /// A slower journey is worth this many seconds for each second of effort that it saves.
    static let worth: Int = 3

    let direction: Direction
    /// Whether an easier journey is listed however much later it is.
    let isPatient: Bool
    /// The fastest of the first that were added. Nothing takes its place, so it does not depend on how many are listed.
    private(set) var first: Choice?
    private var others: [Choice] = []

    init(going direction: Direction, isPatient: Bool) {
        self.direction = direction
        self.isPatient = isPatient
    }

    /// How late a search has to look for journeys that save some rides over one that ends at a time.
    static func latestEnd(after time: Int, savedRides: Int) -> Int {
        time + savedRides * max(20 * 60, time / 6)
    }

    mutating func add(_ choices: [Choice]) {
        if first == nil { first = choices.min { (end(of: $0), $0.cost) < (end(of: $1), $1.cost) } }
        others += choices
    }

    /// Those that end soonest come first.
    var choices: [Choice] {
        guard let first else { return [] }
        var kept = [first]
        for choice in ordered(others, by: { ($0.cost, end(of: $0)) })
        where end(of: choice) >= end(of: first) && !kept.contains(where: { outdoes($0, choice) }) {
            kept.append(choice)
        }
        return ordered(kept)
    }

    /// The first few. A vehicle that goes all the way is never left out for a journey that makes a risky change from it.
    func choices(atMost count: Int, endingBy latestEnd: Int) -> [Choice] {
        var listed: [Choice] = []
        for choice in choices.flatMap({ [$0] + $0.stayingAboard.filter { isListable($0, endingBy: latestEnd) } })
        where listed.count < count && !listed.contains(where: choice.ridesSameVehicles) {
            listed.append(choice)
        }
        return ordered(listed)
    }

    /// Earliest arrival first, or going backward, latest departure first. The first of all stays first.
    func ordered(_ choices: [Choice]) -> [Choice] {
        ordered(choices) { (end(of: $0), first?.ridesSameVehicles(as: $0) == true ? .min : -start(of: $0)) }
    }

    private func ordered(_ choices: [Choice], by key: (Choice) -> (Int, Int)) -> [Choice] {
        let keys = choices.map(key)
        return sortedIndexes(count: choices.count) { keys[$0] < keys[$1] }.map { choices[$0] }
    }

    /// Staying aboard arrives later, which a rider who has to be there by a time cannot.
    private func isListable(_ choice: Choice, endingBy latestEnd: Int) -> Bool {
        direction == .forward && choice.arrivesAt <= latestEnd
    }

    /// Whether a rider who has one choice has no use for another.
    ///
    /// A direct bus that arrives 2 minutes later outdoes a journey with a change. A journey with a change outdoes a
    /// direct bus that takes half an hour longer. Neither outdoes one that leaves and arrives a quarter of an hour later.
    private func outdoes(_ one: Choice, _ other: Choice) -> Bool {
        if one.ridesSameVehicles(as: other) { return true }
        let (sooner, later) = (end(of: other) - end(of: one), start(of: one) - start(of: other))
        // An easier one makes up for a few minutes, at either end.
        let minutesLost = max(0, -sooner) + max(0, -later)
        guard isPatient ? sooner >= 0 : minutesLost == 0 else {
            return !isPatient && minutesLost <= other.effort - one.effort
        }
        let saving = one.effort - other.effort
        if isPatient { return saving < (other.rideCount < one.rideCount ? 1 : EffortScale.leastSaving) }
        return saving < EffortScale.leastSaving || sooner + later > Self.worth * saving
    }

    private func start(of choice: Choice) -> Int { direction.sign * choice.start(going: direction) }
    private func end(of choice: Choice) -> Int { direction.sign * choice.end(going: direction) }
}
