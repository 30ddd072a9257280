import TransitModel
import TransitQuery
import TransitStore

// Planners often study a feed that has ended or not begun. Today, a matrix of one would hold nothing but walks.
extension Schedule {
    /// When riders set out: as asked, but a time of today is on a typical weekday where today is outside every feed.
    package func departure(of query: MatrixQuery) throws -> (moment: Moment, warning: String?) {
        let scope = try feeds.scope(named: query.options.feed)
        guard !query.at.isFixed, recordedDate == nil, scope.feeds.contains(where: { $0.serviceDates != nil }),
            let (time, reason) = try lapse(of: scope, at: query.at)
        else { return (query.at, nil) }
        let seconds = time.secondsOfDay
        func sameTime(on day: Day) -> Moment {
            .local(day, hour: seconds / 3600, minute: seconds / 60 % 60, second: seconds % 60)
        }
        guard query.at.defaulting(toSecondsOfDay: 0) == sameTime(on: .today) else { return (query.at, nil) }
        return (sameTime(on: .weekday), "\(reason); so this is a typical weekday, and not today")
    }

    /// A moment on the first feed's clocks, and why that has no trips then. Nil unless it is outside every feed's dates.
    package func lapse(of scope: FeedScope, at moment: Moment) throws -> (time: Timestamp, reason: String)? {
        var lapses: [(time: Timestamp, reason: String)] = []
        for feed in scope.feeds {
            let zone = try zones.zone(of: feed)
            let time = Timestamp(unixTime: try unixTime(of: moment, in: scope) { zone }, in: zone)
            // The trips of its last date may run on past midnight.
            guard let reason = feed.hint(ifOutOfServiceOn: time.date),
                feed.serviceDays(touching: time.unixTime..<time.unixTime + 1, in: zone).isEmpty
            else { return nil }
            lapses.append((time, reason))
        }
        return lapses.first
    }
}
