import TransitModel

/// What queries need to know of a feed.
package struct StoredFeed: Sendable {
    package let key: FeedKey
    package let name: String
    /// The zone of its first agency.
    package let zoneName: String
    /// From the first to the last date on which a trip runs. Nil where none ever does.
    package let serviceDates: ClosedRange<CivilDate>?
    /// Bounds on the time of any run at any stop, in seconds from its service date's origin.
    package let earliestSeconds: Int
    package let latestSeconds: Int

    /// The keys of its rows, in any table.
    package var keys: KeyRange { key.rows }

    /// The service dates, in order, on which a run in `zone` may be at a stop within a window of Unix time.
    package func serviceDays(touching window: Range<Int>, in zone: TimeZoneRules) -> [ServiceDay] {
        guard let serviceDates else { return [] }
        // An origin lies within hours of its date's midnight, so a day to spare at each end is enough.
        let first = max(serviceDates.lowerBound, zone.date(at: window.lowerBound - latestSeconds).adding(days: -1))
        let last = min(serviceDates.upperBound, zone.date(at: window.upperBound - earliestSeconds).adding(days: 1))
        return stride(from: first.dayNumber, through: last.dayNumber, by: 1)
            .map { ServiceDay(CivilDate(dayNumber: $0), in: zone) }
            .filter {
                $0.origin + latestSeconds >= window.lowerBound && $0.origin + earliestSeconds < window.upperBound
            }
    }
}

/// A service date in one time zone.
package struct ServiceDay: Sendable, Hashable {
    package let date: CivilDate
    /// The Unix time from which the date's times count.
    package let origin: Int

    package init(_ date: CivilDate, in zone: TimeZoneRules) {
        self.date = date
        origin = zone.origin(of: date)
    }
}
