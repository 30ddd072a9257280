import TransitModel
import TransitStore

/// Rules out the timings of a pattern that have no run in a window, before SQL looks for the runs of each.
///
/// Where every trip has running times of its own, a busy stop has hundreds of timings, and few are in play.
final class TimingSieve {
    private let table: PackedPatternsTable
    private let calendars: CalendarCatalog
    private let packed: KeyCache<PatternsTable, (runs: PackedRuns, offsets: [Range<Int>])?> = KeyCache()
    /// SQL asks about all timings for one window in a row.
    private var window: CallWindow?
    /// Nil where any timing may be.
    private var inPlay: Set<TimingKey>?

    init(table: PackedPatternsTable, calendars: CalendarCatalog) {
        self.table = table
        self.calendars = calendars
    }

    /// False only where no run on the timing arrives or departs within the window.
    func mayRun(_ timing: TimingKey, in window: CallWindow) throws -> Bool {
        if window != self.window { (inPlay, self.window) = (try timings(inPlayIn: window), window) }
        return inPlay?.contains(timing) ?? true
    }

    private func timings(inPlayIn window: CallWindow) throws -> Set<TimingKey>? {
        let stored = try packed.value(for: window.pattern) { try table.storedRunsAndOffsets(of: window.pattern) }
        guard let (runs, offsets) = stored, offsets.indices.contains(window.position) else { return nil }
        let (seconds, offset) = (window.seconds, offsets[window.position])
        return try runs.timingKeys(
            ofServices: runs.serviceKeys.map { try calendars[$0].runs(on: window.day) },
            startingIn: seconds.lowerBound - offset.upperBound..<seconds.upperBound - offset.lowerBound)
    }
}
