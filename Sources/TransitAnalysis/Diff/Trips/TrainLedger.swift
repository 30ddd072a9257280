import TransitModel

/// What has become of each of a route's trains, over all compared days.
///
/// A train may be written as one trip or as a trip for each date, and has one entry either way. Of equal trains that
/// leave together, each has its own.
struct TrainLedger {
    /// The trips of one day that stand for an entry.
    struct SampleTrips {
        /// In `trips`.
        let places: Both<Int?>
        let clockShift: Int
        /// The highest is kept: one that shows a new headsign, and then that of the most dates.
        fileprivate let rank: (Int, Int)
    }

    struct TrainChange {
        var difference: TripDifference
        var example: SampleTrips
        /// The numbers of the days on which it differs.
        var days: [Int]
    }

    /// What a train is in the other release on some day.
    private struct Counterpart {
        let train: Int
        let place: Int
        let isSame: Bool
    }

    /// In order of start. `close` makes them.
    private(set) var entries: [TrainChange] = []
    private let trips: Both<[ComparedTrip]>
    /// By `ComparedTrip.train`: the places of its trips. The first place stands for the train here, and the later ones
    /// for equal trains that leave with it.
    private let members: Both<[[Int]]>
    private var isCompared: Both<[Bool]>
    private var counterparts: Both<[Counterpart?]>
    private var open: [Both<Int?>: TrainChange] = [:]

    init(_ trips: Both<[ComparedTrip]>, trainCount: Int) {
        self.trips = trips
        members = trips.map { trips in
            var members = [[Int]](repeating: [], count: trainCount)
            for (place, trip) in trips.enumerated() { members[trip.train].append(place) }
            return members
        }
        isCompared = trips.map { $0.map { _ in false } }
        counterparts = trips.map { $0.map { _ in nil } }
    }

    /// Those that run on a compared date.
    var comparedTrips: Both<[ComparedTrip]> {
        trips.map(with: isCompared) { trips, isCompared in zip(trips, isCompared).filter { $0.1 }.map { $0.0 } }
    }

    /// By `ComparedTrip.train`: one number for an old train and all that it has become.
    var lineages: [Int] {
        var parents = Array(members.old.indices)
        func root(of train: Int) -> Int {
            var train = train
            while parents[train] != train {
                parents[train] = parents[parents[train]]
                train = parents[train]
            }
            return train
        }
        let changed: [Both<Int?>] = entries.map(\.example.places)
        let kept: [Both<Int?>] = counterparts.old.enumerated().map { Both(old: $0, new: $1?.place) }
        for pair in changed + kept {
            guard let old = pair.old, let new = pair.new else { continue }
            let roots = (old: root(of: trips.old[old].train), new: root(of: trips.new[new].train))
            parents[roots.old] = roots.new
        }
        return members.old.indices.map(root(of:))
    }

    /// Takes all trips of one day, with those that have a counterpart first.
    mutating func add(
        _ pairs: [Both<Int?>], differences: [TripDifference], day: Int, dateCount: Int, clockShift: Int
    ) {
        var counts = members.map { $0.map { _ in 0 } }
        for (places, difference) in zip(pairs, differences) {
            var trains = Both<Int?>(old: nil, new: nil)
            if let old = places.old {
                isCompared.old[old] = true
                trains.old = Self.next(trips.old[old].train, among: members.old, counts: &counts.old)
            }
            if let new = places.new {
                isCompared.new[new] = true
                trains.new = Self.next(trips.new[new].train, among: members.new, counts: &counts.new)
            }
            if let old = trains.old, let new = trains.new, let oldPlace = places.old, let newPlace = places.new {
                Self.keep(
                    Counterpart(train: new, place: newPlace, isSame: difference.isEmpty), in: &counterparts.old[old])
                Self.keep(
                    Counterpart(train: old, place: oldPlace, isSame: difference.isEmpty), in: &counterparts.new[new])
            }
            guard !difference.isEmpty else { continue }
            let rank = (difference.contains(.headsign) ? 1 : 0, dateCount)
            let example = SampleTrips(places: places, clockShift: clockShift, rank: rank)
            record(TrainChange(difference: difference, example: example, days: [day]), for: trains)
        }
    }

    /// A train that is missing on some dates and has a counterpart on others is not added or removed, but redated.
    mutating func close() {
        let unpaired = open.filter { $0.key.old == nil || $0.key.new == nil }
        for (trains, entry) in unpaired.ordered(by: { order(of: $0.value) < order(of: $1.value) }) {
            let old: Counterpart? = trains.new.flatMap { counterparts.new[$0] }
            let new: Counterpart? = trains.old.flatMap { counterparts.old[$0] }
            guard old != nil || new != nil else { continue }
            let places = Both(old: entry.example.places.old ?? old?.place, new: entry.example.places.new ?? new?.place)
            open[trains] = nil
            record(
                TrainChange(
                    difference: .redated, example: SampleTrips(places: places, clockShift: 0, rank: (0, 0)),
                    days: entry.days),
                for: Both(old: trains.old ?? old?.train, new: trains.new ?? new?.train))
        }
        entries = open.values.ordered { order(of: $0) < order(of: $1) }
        for index in entries.indices { entries[index].days = entries[index].days.uniqued() }
        open = [:]
    }

    private mutating func record(_ entry: TrainChange, for trains: Both<Int?>) {
        guard var known = open.removeValue(forKey: trains) else {
            open[trains] = entry
            return
        }
        known.difference.formUnion(entry.difference)
        known.days += entry.days
        if entry.example.rank > known.example.rank { known.example = entry.example }
        open[trains] = known
    }

    private func order(of entry: TrainChange) -> (Int, Int, Int, Int) {
        let places = entry.example.places
        let start = places.new.map { trips.new[$0].signature.start } ?? places.old.map { trips.old[$0].signature.start }
        return (start ?? 0, places.new ?? -1, places.old ?? -1, entry.days[0])
    }

    private static func next(_ train: Int, among members: [[Int]], counts: inout [Int]) -> Int {
        counts[train] += 1
        return members[train][counts[train] - 1]
    }

    /// The first is kept, unless a later one is the very same train.
    private static func keep(_ counterpart: Counterpart, in known: inout Counterpart?) {
        if known.map({ counterpart.isSame && !$0.isSame }) ?? true { known = counterpart }
    }
}
