import TransitQuery

/// Runs of one line that keep their order at every stop, and that transfers.txt does not tell apart.
///
/// RAPTOR rides only the first run that can be caught, which is exact only among such runs.
final class Lane {
    struct Entry {
        /// Seconds from the service date's origin.
        let start: Int
        /// Where its timing begins in `offsets`.
        let base: Int
    }

    let entries: [Entry]
    /// One for each entry, except in the lane of an added trip.
    let runs: [Run]
    /// Timings, one after another: seconds from a start to the arrival at and the departure from each stop.
    let offsets: [Int32]
    let vehicle: Vehicle
    /// The trips that a rider can stay seated into. A lane that has any holds one run.
    let continuations: Directed<[Int]>
    /// From its first time to its last, in seconds from the service date's origin.
    let span: ClosedRange<Int>

    /// `entries` is not empty. Timings that fall need their `span` given.
    init(
        entries: [Entry], runs: [Run], offsets: [Int32], stopCount: Int, vehicle: Vehicle,
        continuations: Directed<[Int]>? = nil, span: ClosedRange<Int>? = nil
    ) {
        self.entries = entries
        self.runs = runs
        self.offsets = offsets
        self.vehicle = vehicle
        self.continuations = continuations ?? Directed { _ in [] }
        let (first, last) = (entries[0], entries[entries.count - 1])
        self.span =
            span ?? first.start + Int(offsets[first.base])...last.start + Int(offsets[last.base + 2 * stopCount - 1])
    }

    /// Seconds from the service date's origin.
    func arrival(of run: Int, at index: Int) -> Int {
        entries[run].start + Int(offsets[entries[run].base + 2 * index])
    }

    func departure(of run: Int, at index: Int) -> Int {
        entries[run].start + Int(offsets[entries[run].base + 2 * index + 1])
    }
}
