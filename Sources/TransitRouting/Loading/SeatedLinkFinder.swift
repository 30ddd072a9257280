import TransitModel
import TransitQuery
import TransitStore

/// Finds the timetable's `SeatedLinks` in a network's lanes, and leaves out those that its times or its filter rule out.
struct SeatedLinkFinder {
    let lines: LineLoader

    /// The runs that the vehicle of a run goes on as, or going backward, those that it came as.
    func links(of run: LaneRun, going direction: Direction) throws -> [SeatedLink] {
        let (lane, day) = (lines.loaded.lineTable.lanes[run.lane.lane], run.lane.day)
        guard let id = lane.id(ofRun: run.run, on: day) else { return [] }
        let view = LaneView(lane, on: day, going: direction)
        var found: [SeatedLink] = []
        for link in try lines.schedule.links.links(of: id, as: direction.nearSide) {
            guard let exit = lane.line.stop(atPosition: link.position),
                lane.continues(from: exit, going: direction.reversed)
            else { continue }
            let time = view.exitTime(rank: view.rank(run: run.run), at: exit)
            for index in try lines.lanes(thatMayHold: link.other.id) {
                let next = lines.loaded.lineTable.lanes[index]
                guard let entry = next.line.stop(atPosition: link.other.position),
                    next.continues(from: entry, going: direction),
                    let place = next.runs.firstIndex(of: link.other.id.stored)
                else { continue }
                let nextView = LaneView(next, on: link.other.day, going: direction)
                guard nextView.entryTime(rank: nextView.rank(run: place), at: entry) >= time else { continue }
                let other = LaneRun(lane: DatedLane(lane: index, day: link.other.day), run: place)
                found.append(SeatedLink(exit: exit, next: other, entry: entry, isByBlock: link.isByBlock))
            }
        }
        return found
    }
}
