import TransitModel

/// Where a row of `_runs` comes from.
package enum RunKind: Int, Sendable {
    /// The trip as stop_times.txt lists it. Each trip with stop times has exactly one.
    case listed = 0
    /// From frequencies.txt, with `exact_times` 1.
    case exactFrequency = 1
    /// From frequencies.txt, without exact times.
    case headway = 2

    init(stored: Int) throws {
        guard let kind = RunKind(rawValue: stored) else { throw TransitError.damaged("a run has no kind") }
        self = kind
    }
}
