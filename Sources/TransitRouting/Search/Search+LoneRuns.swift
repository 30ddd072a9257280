import TransitModel

/// Where a search has entered a lone run.
struct LoneEntry {
    /// The place of its date among the search's days.
    let day: Int16
    let round: Int16
    let entry: LineStopIndex
    let walked: Int32
    /// The entry before it into the same line.
    let earlier: TypedIndex<LoneEntry>?

    /// Whether it does as well as another from its stop on. The same run on an earlier date is sooner everywhere.
    @inline(__always)
    func covers(day: Int, round: Int, walked: Int) -> Bool {
        self.day <= day && self.round <= round && (self.day < day || self.round < round || self.walked <= walked)
    }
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
        guard !days.isEmpty else { return }
        // Dates are a day apart, give or take a change of the clocks.
        var place = max(0, (ready.time &- time(0)) / Gregorian.secondsPerDay)
        while place < days.count, time(place) < ready.time { place &+= 1 }
        let last = lastLoneEntry[line]
        if let last, last.covers(day: place, round: round, walked: ready.walked),
            !direction.isAhead(last.entry, of: entry)
        {
            return
        }
        while place < days.count, time(place) <= latest, try !lines.runs(lone.service, on: day(place)) { place &+= 1 }
        guard place < days.count, time(place) <= latest else { return }
        var ridden: LineStopIndex?
        var next = last
        while let known = next {
            next = known.earlier.map { loneEntries[$0] }
            guard known.covers(day: place, round: round, walked: ready.walked) else { continue }
            guard direction.isAhead(known.entry, of: entry) else { return }
            ridden = direction.first(of: ridden ?? known.entry, known.entry)
        }
        lastLoneEntry[line] = LoneEntry(
            day: Int16(clamping: place), round: Int16(clamping: round), entry: entry,
            walked: Int32(clamping: ready.walked),
            earlier: last.map { loneEntries.add($0) })
        let dated = try lines.lanes(of: line, on: day(place))[0]
        rideOn(Boarding(dated, rank: 0, entry: entry, when: ready, isOnlyRun: true), asFarAs: ridden)
    }
}
