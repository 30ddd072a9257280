import TransitModel
import TransitStore

/// How much of a feed's network runs on each date, and so which dates may stand for it.
///
/// Routes are often published for different lengths of time, so the commonest date may lack most of them.
struct FeedCoverage: Sendable {
    /// Some of the days of a week. Bit 0 is Monday.
    private typealias Weekdays = Int

    private struct Extent {
        var routes: Int = 0
        var agencies: Int = 0
        /// The routes on the best day of the same week, since night routes may run only on Fridays.
        var routesOfWeek: Int = 0
    }

    private struct CountedRoute {
        let stored: StoredRoute?
        /// Places in `services`.
        let services: [Int]
        /// The days of the week on which it ever runs, holidays aside.
        var usualDays: Weekdays = 0
    }

    let feed: StoredFeed
    /// Its service dates, as far as feed_info.txt vouches for them.
    let dates: ClosedRange<CivilDate>
    /// With the trips of each.
    let services: [(calendar: ServiceCalendar, amount: Int)]
    let trips: DailyTotals
    /// The main days that show the whole network. Never empty.
    private(set) var wholeDays: [AlikeDates] = []
    /// Those of them in whose weeks hardly any route is missing.
    private(set) var fullestDays: [AlikeDates] = []
    private var agencies: [[CountedRoute]]

    /// Nil for a feed that never runs.
    init?(of feed: StoredFeed, in schedule: Schedule) throws {
        guard let serviceDates = feed.serviceDates else { return nil }
        let counts = try schedule.tables.runs.countsByRouteAndService(in: feed.key)
        let byService = counts.grouped { $0.service }
        let places = Dictionary(uniqueKeysWithValues: zip(byService.map { $0[0].service }, 0...))
        self.feed = feed
        services = try byService.map { (try schedule.calendars[$0[0].service], $0.reduce(0) { $0 + $1.count }) }
        trips = DailyTotals(services)
        agencies = try counts.grouped { $0.route }.map { rows in
            CountedRoute(
                stored: try rows[0].route.map { try schedule.routes[$0] },
                services: rows.compactMap { places[$0.service] })
        }.grouped { $0.stored?.row.agencyName }

        // Dates in feed_info.txt that miss the service altogether were left over from an earlier release.
        let allMainDays = trips.alikeDates(within: serviceDates).mainDays
        let vouched = try schedule.tables.feeds.vouchedDates(of: feed.key).flatMap { $0.overlap(with: serviceDates) }
        let days = vouched.map { $0.lowerBound.dayNumber..<$0.upperBound.dayNumber + 1 } ?? 0..<0
        dates = allMainDays.contains { $0.count(within: days) > 0 } ? vouched ?? serviceDates : serviceDates

        let extents = try takeCensus(in: schedule)
        findWholeDays { extents[$0.stretch.lowerBound]?[$0.weekday] ?? Extent() }
        if wholeDays.isEmpty { return nil }
    }

    func isWhole(on date: CivilDate) -> Bool {
        wholeDays.contains { $0.calendar.runs(on: date) }
    }

    /// The routes that run on other days of the same kind but not on this date, and the agencies of which none runs.
    func leftOut(on date: CivilDate) -> (routes: [StoredRoute], agencies: [String]) {
        let kind: Weekdays = date.weekday < 5 ? 0b11111 : 1 << date.weekday
        var leftOut: (routes: [StoredRoute], agencies: [String]) = ([], [])
        for routes in agencies {
            let runs = routes.map { $0.services.contains { services[$0].calendar.runs(on: date) } }
            let idle = zip(routes, runs).filter { !$1 }.map { $0.0 }
            // A feed may give one line another id for each period.
            let runningNames = Set(zip(routes, runs).compactMap { $1 ? $0.stored?.row.name : nil })
            let missed = idle.filter { $0.usualDays & kind != 0 }.compactMap(\.stored)
                .filter { !runningNames.contains($0.row.name) }
            leftOut.routes += missed
            if idle.count == routes.count, let name = missed.first?.row.agencyName { leftOut.agencies.append(name) }
        }
        return leftOut
    }

    /// What runs on each day of each stretch, by the stretch's first day. It also notes each route's usual days.
    private mutating func takeCensus(in schedule: Schedule) throws -> [Int: [Extent]] {
        var extents: [Int: [Extent]] = [:]
        for stretch in trips.stretches {
            try schedule.checkCancellation()
            let monday = stretch.days.lowerBound
            let running = services.map { service in Self.weekdays { service.calendar.runs(on: monday + $0) } }
            let holidays = Self.weekdays { stretch.isHoliday($0) }
            var week = [Extent](repeating: Extent(), count: 7)
            for agency in agencies.indices {
                var agencyDays: Weekdays = 0
                for route in agencies[agency].indices {
                    let days = agencies[agency][route].services.reduce(0) { $0 | running[$1] }
                    agencies[agency][route].usualDays |= days & ~holidays
                    agencyDays |= days
                    for weekday in 0..<7 { week[weekday].routes += days >> weekday & 1 }
                }
                for weekday in 0..<7 { week[weekday].agencies += agencyDays >> weekday & 1 }
            }
            let most = (0..<5).filter { !stretch.isHoliday($0) }.map { week[$0].routes }.max() ?? 0
            for weekday in 0..<7 { week[weekday].routesOfWeek = weekday < 5 ? most : week[weekday].routes }
            extents[monday] = week
        }
        return extents
    }

    /// Each measure is one that several dates reach, so that neither a festival nor a day on which two timetables
    /// overlap sets it.
    private mutating func findWholeDays(by extent: (AlikeDates) -> Extent) {
        let served = trips.alikeDates(within: dates).mainDays
        let ordinary = served.filter { !trips.isHoliday($0.first) }
        let candidates = ordinary.isEmpty ? served : ordinary
        // A few routes often run on for years after the others have ended.
        let usualTrips = candidates.level(reachedOn: 5) { $0.trips }
        let busy = candidates.filter { $0.trips * 2 >= usualTrips }
        let usualRoutes = busy.level(reachedOn: 10) { extent($0).routes }
        let wide = busy.filter { extent($0).routes * 10 >= usualRoutes * 9 }
        // A country's feed has no date with all its agencies, since some run only in summer or in winter.
        let usualAgencies = wide.level(reachedOn: 5) { extent($0).agencies }
        wholeDays = wide.filter { extent($0).agencies * 20 >= usualAgencies * 19 }
        fullestDays = wholeDays.filter { min(extent($0).routesOfWeek, usualRoutes).isClose(to: usualRoutes) }
    }

    private static func weekdays(where isAmong: (Int) -> Bool) -> Weekdays {
        (0..<7).reduce(0) { isAmong($1) ? $0 | 1 << $1 : $0 }
    }
}
