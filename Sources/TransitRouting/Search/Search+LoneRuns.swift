/// Where a search has entered a lone run.
struct LoneEntry {
    /// The place of its date among the search's days.
    let day: Int16
    let round: Int16
    let entry: LineStopIndex
    let walked: Int32
    /// The entry before it into the same line.
    let earlier: TypedIndex<LoneEntry>?
}

// A railway has thousands of lines with one run each, and a search comes to each of them at dozens of stops. Nearly
// always it is aboard already, which this tells without a look at the line.
extension Search {
    /// Rides the first date's run that can be caught at a stop, as far as it has not been ridden.
    @inline(__always)
    mutating func ride(
        _ lone: LineAtStop.LoneRun, of line: LineIndex, from entry: LineStopIndex, when ready: ReadyTime,
        until latest: Int
    )
        throws
    {
        let days = days(in: lone.zone)
        func day(_ place: Int) -> LineTable.Day { days[direction == .forward ? place : days.count &- 1 &- place] }
        func time(_ place: Int) -> Int {
            direction.sign &* (day(place).serviceDay.origin &- terms.start &+ Int(lone.entrySeconds[direction]))
        }
        var place = (0..<days.count).partitionPoint { time($0) >= ready.time }
        while place < days.count, time(place) <= latest {
            guard try lines.runs(lone.service, on: day(place)) else {
                place += 1
                continue
            }
            // The same run on an earlier date is sooner everywhere.
            var ridden: LineStopIndex?
            var next = lastLoneEntry[line]
            while let known = next.map({ loneEntries[$0] }) {
                next = known.earlier
                guard known.day <= place, known.round <= round,
                    known.day < place || known.round < round || known.walked <= ready.walked
                else { continue }
                guard direction.isAhead(known.entry, of: entry) else { return }
                ridden = direction.first(of: ridden ?? known.entry, known.entry)
            }
            lastLoneEntry[line] = loneEntries.add(
                LoneEntry(
                    day: Int16(clamping: place), round: Int16(clamping: round), entry: entry,
                    walked: Int32(clamping: ready.walked), earlier: lastLoneEntry[line]))
            let dated = try lines.lanes(of: line, on: day(place))[0]
            return rideOn(Boarding(dated, rank: 0, entry: entry, when: ready, isOnlyRun: true), asFarAs: ridden)
        }
    }
}
