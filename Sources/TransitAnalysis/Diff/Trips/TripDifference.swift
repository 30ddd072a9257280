import TransitModel
import TransitSystem

/// How a trip of one release differs from its counterpart in the other. It is empty where they are the same.
struct TripDifference: OptionSet {
    static let added: TripDifference = TripDifference(rawValue: 1 << 0)
    static let removed: TripDifference = TripDifference(rawValue: 1 << 1)
    static let retimed: TripDifference = TripDifference(rawValue: 1 << 2)
    static let rerouted: TripDifference = TripDifference(rawValue: 1 << 3)
    static let redated: TripDifference = TripDifference(rawValue: 1 << 4)
    static let headsign: TripDifference = TripDifference(rawValue: 1 << 5)
    static let shape: TripDifference = TripDifference(rawValue: 1 << 6)

    let rawValue: UInt8
}

/// Says how the trips of one route differ, and sets no two shapes against each other twice.
struct TripJudge {
    private let trips: Both<[ComparedTrip]>
    private let shapes: [ComparedShape]
    private let cancellation: Cancellation
    private var verdicts: [Both<Int>: Bool] = [:]

    init(_ trips: Both<[ComparedTrip]>, shapes: [ComparedShape], cancellation: Cancellation) {
        self.trips = trips
        self.shapes = shapes
        self.cancellation = cancellation
    }

    mutating func difference(of places: Both<Int?>, clockShift: Int) throws -> TripDifference {
        guard let oldPlace = places.old else { return .added }
        guard let newPlace = places.new else { return .removed }
        let (old, new) = (trips.old[oldPlace].signature, trips.new[newPlace].signature)
        guard old.path == new.path else {
            return trips.old[oldPlace].headsigns == trips.new[newPlace].headsigns ? .rerouted : [.rerouted, .headsign]
        }
        var difference: TripDifference = []
        if old.times != new.times || old.start != new.start + clockShift { difference.insert(.retimed) }
        if old.headsigns != new.headsigns { difference.insert(.headsign) }
        if old.shape != new.shape, try !areAlike(Both(old: old.shape, new: new.shape)) { difference.insert(.shape) }
        return difference
    }

    private mutating func areAlike(_ numbers: Both<Int>) throws -> Bool {
        guard numbers.old >= 0, numbers.new >= 0 else { return false }
        if let known = verdicts[numbers] { return known }
        let verdict = try shapes[numbers.old].runsAlong(shapes[numbers.new], cancellation: cancellation)
        verdicts[numbers] = verdict
        return verdict
    }
}

extension ServiceChange {
    /// A trip that is retimed or rerouted is not counted again as redated.
    mutating func count(_ difference: TripDifference) {
        if difference.contains(.added) { tripsAdded += 1 }
        if difference.contains(.removed) { tripsRemoved += 1 }
        if difference.contains(.retimed) { tripsRetimed += 1 }
        if difference.contains(.rerouted) { tripsRerouted += 1 }
        if difference.intersection([.retimed, .rerouted, .redated]) == .redated { tripsRedated += 1 }
        if difference.contains(.headsign) { headsignsChanged += 1 }
        if difference.contains(.shape) { shapesChanged += 1 }
    }

    mutating func addCounts(of other: ServiceChange) {
        tripsAdded += other.tripsAdded
        tripsRemoved += other.tripsRemoved
        tripsRetimed += other.tripsRetimed
        tripsRerouted += other.tripsRerouted
        headsignsChanged += other.headsignsChanged
        shapesChanged += other.shapesChanged
    }

    mutating func setTotals(trips: Both<Int>, seconds: Both<Int>) {
        (tripsBefore, tripsAfter) = (trips.old, trips.new)
        (hoursBefore, hoursAfter) = (Double(hoursIn: seconds.old), Double(hoursIn: seconds.new))
    }
}
