import TransitModel
import TransitQuery
import TransitStore

/// The changes to a timetable, as a network has them. A run that has changed leaves its pattern and becomes a line of
/// its own, so it may overtake, skip stops and use other platforms.
struct ChangedLines {
    /// The runs that are not made as scheduled.
    private(set) var withdrawn: [PatternKey: [CivilDate: Set<StoredRun>]] = [:]
    private(set) var atStop: [StopIndex: [LineIndex]] = [:]
    private(set) var ofRun: [RunID: [LineIndex]] = [:]

    init() {}

    init(_ timetable: Timetable, addingTo loader: LineLoader) throws {
        for run in try timetable.changedRuns() + timetable.addedRuns {
            if let id = run.id { withdrawn[id.patternKey, default: [:]][id.date, default: []].insert(id.stored) }
            guard run.state == .running, loader.filter.allows(run.trip.route),
                try !loader.usesWheelchair || StepFree(code: timetable.wheelchairAccessible(run)) != .no
            else { continue }
            for group in RideTimes(run).groups() {
                let line = try loader.addLine(
                    through: group.stops, source: .changed(run), dates: .only(run.day, span: group.span(on: run.day)))
                let lane = group.lane(of: line, on: run.day, runs: run.id.map { [$0.stored] } ?? [])
                loader.add([lane], of: line.index, on: run.day.date)
                for stop in Set(line.stops.map(\.stop)) { atStop[stop, default: []].append(line.index) }
                if let id = run.id { ofRun[id, default: []].append(line.index) }
            }
        }
    }
}
