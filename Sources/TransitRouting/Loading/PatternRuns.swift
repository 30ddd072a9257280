import TransitModel
import TransitQuery
import TransitStore

/// The runs of one pattern on all dates. Their times are read only for the dates that a search asks about.
struct PatternRuns: Sendable {
    private let pattern: Pattern
    private let packed: PackedRuns
    /// One for each of its services.
    private let calendars: [ServiceCalendar]

    init(_ pattern: Pattern, takingWheelchairs: Bool, in schedule: Schedule) throws {
        self.pattern = pattern
        packed = try schedule.packedPatterns.runs(of: pattern.key, takingWheelchairs: takingWheelchairs)
        calendars = try packed.serviceKeys.map { try schedule.calendars[$0] }
    }

    /// For each of its services, whether it runs.
    func runningServices(on date: CivilDate) -> [Bool] {
        calendars.map { $0.runs(on: date) }
    }

    func lanes(
        of line: Line, services isRunning: [Bool], without withdrawn: Set<StoredRun>, timings table: TimingsTable
    ) throws -> [Lane] {
        var runs = try packed.runs(ofServices: isRunning)
        if !withdrawn.isEmpty { runs.removeAll { withdrawn.contains($0.run) } }
        guard !runs.isEmpty else { return [] }
        // Where the runs of each timing begin, and at last where they all end.
        let bounds = runs.indices.filter { $0 == 0 || runs[$0].timingKey != runs[$0 - 1].timingKey } + [runs.count]
        let timings = bounds.dropLast().map { runs[$0].timingKey }

        var builder = LaneBuilder(line: line, runCount: runs.count, timingCount: timings.count)
        try table.forEach(timings, of: pattern) { place, timing in
            builder.add(runs[bounds[place]..<bounds[place + 1]], timing: timing)
        }
        return builder.lanes()
    }
}
