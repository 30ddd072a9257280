import TransitModel
import TransitStore

/// Where changes come from. A question does not know which source it has.
package protocol ChangeSource {
    /// For a question about a Unix time, or about a whole service date that the time may or may not be in.
    func changes(at time: Int, on day: Day?, in scope: FeedScope) throws -> Changes
}

/// How some runs differ from the schedule.
package struct Changes {
    struct Edit {
        let id: RunID
        let movesStops: Bool
        let settlesTimes: Bool
        let apply: (inout Run, TimedRun) throws -> Void
    }

    /// In the order given.
    private(set) var edits: [Edit] = []
    private(set) var addedRuns: [Run] = []
    private var indexes: [RunID: Int] = [:]

    package init() {}

    package var isEmpty: Bool { edits.isEmpty && addedRuns.isEmpty }

    subscript(id: RunID) -> Edit? { indexes[id].map { edits[$0] } }

    /// Changes the times, stops or signs of a run, in place of any earlier edit of it.
    ///
    /// - Parameters:
    ///   - movesStops: Whether it may move a call to another station, whose board then has to look at the run.
    ///   - settlesTimes: False lets the run still take on the delay that its vehicle comes with.
    ///   - apply: It is called only if a question needs the run. It must not add or remove calls.
    package mutating func edit(
        _ id: RunID, movesStops: Bool = false, settlesTimes: Bool = true,
        _ apply: @escaping (inout Run, _ stored: TimedRun) throws -> Void
    ) {
        let edit = Edit(id: id, movesStops: movesStops, settlesTimes: settlesTimes, apply: apply)
        if let index = indexes[id] {
            edits[index] = edit
        } else {
            indexes[id] = edits.count
            edits.append(edit)
        }
    }

    /// Takes a run out of service. Boards say so, unless it is `withdrawn`.
    package mutating func cancel(_ id: RunID, withdrawn: Bool = false) {
        edit(id) { run, _ in run.state = withdrawn ? .withdrawn : .cancelled }
    }

    /// Each of its calls has a stop and a time. It may be a copy of a scheduled run.
    package mutating func add(_ run: Run) {
        addedRuns.append(run)
        addedRuns[addedRuns.count - 1].id = nil
    }
}
