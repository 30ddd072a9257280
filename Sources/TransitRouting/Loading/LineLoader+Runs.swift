import TransitModel
import TransitStore

// Single runs of the lanes that have been loaded, for following a vehicle from one trip into the next.
extension LineLoader {
    /// The lanes of a line that go on from a stop, on some days. It loads them if need be.
    func lanes(of line: Line, enteredAt entry: LineStopIndex, on days: inout SearchDays, going direction: Direction)
        throws -> [DatedLane]
    {
        var found: [DatedLane] = []
        for day in days.days(of: line, in: loaded.timetable) {
            for lane in try lanes(of: line.index, on: day.day.date)
            where loaded.timetable.lanes[lane].continues(from: entry, going: direction) {
                found.append(DatedLane(lane: lane, day: day.day))
            }
        }
        return found
    }

    /// In the search's time. Nil where the run's lane does not lead to the stop.
    func time(leaving run: LaneRun, at exit: LineStopIndex, going direction: Direction) -> Int? {
        guard lane(of: run).continues(from: exit, going: direction.reversed) else { return nil }
        let view = view(of: run.lane, going: direction)
        return view.exitTime(rank: view.rank(run: run.run), at: exit)
    }

    func lane(of run: LaneRun) -> Lane {
        loaded.timetable.lanes[run.lane.lane]
    }

    func view(of dated: DatedLane, going direction: Direction) -> LaneView {
        LaneView(loaded.timetable.lanes[dated.lane], on: dated.day, going: direction)
    }

    func trip(of run: LaneRun) -> TripKey? {
        lane(of: run).vehicle(run: run.run).tripKey
    }
}
