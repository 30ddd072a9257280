import TransitStore

/// The ways from one stop onto another vehicle, there or at another stop.
final class ChangesAtStop: Sendable {
    /// A change that takes the same time for all vehicles.
    struct Fixed {
        let walk: Walk
        let seconds: Int
    }

    let fixed: [Fixed]
    let byVehicle: [ChangeByVehicle]
    /// More changes, too many to list. Each takes its walk, and at least the time for a change.
    let surroundings: Surroundings?
    /// Changes that take longer than this many seconds may be missing.
    let wholeUpTo: Int

    init(fixed: [Fixed], byVehicle: [ChangeByVehicle], surroundings: Surroundings?, wholeUpTo: Int) {
        self.fixed = fixed
        self.byVehicle = byVehicle
        self.surroundings = surroundings
        self.wholeUpTo = wholeUpTo
    }
}
