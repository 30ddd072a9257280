import TransitModel
import TransitStore

extension DepartureBoard {
    /// Calls that share their service days and their window.
    private struct CallGroup: Hashable {
        let zoneKey: ZoneKey
        let period: Period
    }

    /// The work for one group on one service date.
    private struct Pass {
        let calls: [PatternStop]
        let day: ServiceDay
        /// The times wanted, in seconds from the day's origin.
        let seconds: Range<Int>
        /// No event of the pass comes before this Unix time.
        let earliest: Int
    }

    /// The scheduled events, in time order.
    ///
    /// - Parameters:
    ///   - count: Lets the search stop once it has the first so many, with all that tie. Nil means all.
    ///   - isWanted: Those that fail it are left out, and do not count.
    package func events(atLeast count: Int? = nil, where isWanted: (StopEvent) -> Bool = { _ in true }) throws
        -> [StopEvent]
    {
        let scanner = scanner
        var events: [StopEvent] = []
        var cutoff: Int?
        func keepEarliest(_ count: Int) {
            let last = events.map(scanner.time).sorted()[count - 1]
            events.removeAll { scanner.time(of: $0) > last }
            cutoff = last
        }
        for pass in try passes() {
            if let cutoff, pass.earliest > cutoff { break }
            for call in pass.calls {
                try schedule.checkCancellation()
                let end = min(pass.seconds.upperBound, cutoff.map { $0 + 1 - pass.day.origin } ?? .max)
                guard pass.seconds.lowerBound < end else { break }
                let found = try scanner.events(at: call, on: pass.day, seconds: pass.seconds.lowerBound..<end)
                guard !found.isEmpty else { continue }
                events += found.filter(isWanted)
                // Once there are enough, later calls need only be read up to the last of them. Waiting until there are
                // twice as many keeps the sorting in proportion.
                if let count, count > 0 {
                    let enough = cutoff == nil ? count : 2 * count
                    if events.count >= enough { keepEarliest(count) }
                }
                guard events.count <= QueryLimits.mostSortedDepartures else { throw QueryLimits.tooManyDepartures }
            }
        }
        return events.sorted { scanner.time(of: $0) < scanner.time(of: $1) }
    }

    /// Earliest first, so that once the limit is reached the later ones can be left out.
    private func passes() throws -> [Pass] {
        var groups: [CallGroup: [PatternStop]] = [:]
        for (stop, period) in stops {
            try schedule.checkCancellation()
            for call in try calls(atStop: stop.key) {
                groups[CallGroup(zoneKey: call.pattern.zoneKey, period: period), default: []].append(call)
            }
        }
        return try groups.flatMap { group, calls in
            let feed = try schedule.feeds.feed(of: group.zoneKey)
            let zone = try schedule.zones[group.zoneKey]
            func pass(on day: ServiceDay, seconds: Range<Int>) -> Pass {
                Pass(calls: calls, day: day, seconds: seconds, earliest: day.origin + feed.earliestSeconds)
            }
            switch group.period {
            case .serviceDate(let date):
                return [pass(on: ServiceDay(date, in: zone), seconds: EventScanner.wholeDay)]
            case .window(let window):
                return feed.serviceDays(touching: window, in: zone).map {
                    pass(on: $0, seconds: window.lowerBound - $0.origin..<window.upperBound - $0.origin)
                }
            }
        }.sorted { $0.earliest < $1.earliest }
    }
}
