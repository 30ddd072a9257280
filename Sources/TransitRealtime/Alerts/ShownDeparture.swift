import TransitModel
import TransitQuery
import TransitStore

/// A departure that an answer shows, which is enough to tell its run from every other.
package struct ShownDeparture {
    let feed: String
    let tripID: String
    let date: CivilDate
    let stopID: String
    /// The scheduled Unix time.
    let time: Int

    package init(feed: String, tripID: String, date: CivilDate, stopID: String, time: Int) {
        self.feed = feed
        self.tripID = tripID
        self.date = date
        self.stopID = stopID
        self.time = time
    }

    /// Whether a run of its trip leaves its stop at its time. The runs of a frequency differ in nothing else.
    func isMade(by match: RunMatch, lookup: FeedLookup) throws -> Bool {
        let timed = try lookup.schedule.runs[match.id]
        let origin = try lookup.schedule.zones[timed.pattern.zoneKey].origin(of: date)
        // The row may have been moved to another platform.
        let station = try lookup.stop(withID: stopID, in: lookup.schedule.feeds.feed(of: match.run.tripKey))?.stationKey
        return try lookup.outline(of: timed.pattern).stops.enumerated().contains { position, stop in
            guard stop.isTimed, stop.stationKey == station else { return false }
            let nominal = origin + timed.run.startSeconds + Int(timed.timing.departures[position])
            // A vehicle of a headway trip is shown in a nominal run's place, or else as an extra at its own time.
            return time == nominal + match.shift || (time == nominal && abs(match.shift) <= RunMatch.longestShift)
        }
    }
}

extension ShownDeparture {
    init(_ row: Departure) {
        self.init(
            feed: row.feed, tripID: row.tripID, date: row.serviceDate, stopID: row.stopID, time: row.departsAt.unixTime)
    }

    /// Nil for a row with no stop, date or time.
    init?(_ row: TripStop) {
        guard let date = row.serviceDate, let stopID = row.stopID, let time = row.departsAt else { return nil }
        self.init(feed: row.feed, tripID: row.tripID, date: date, stopID: stopID, time: time.unixTime)
    }
}
