import TransitModel
import TransitStore

/// The trips, hours and kilometres of both releases, on one day or over all compared dates. They count as in `stats`.
public struct NetworkChange: Sendable, Equatable, ResultRow {
    /// `weekday`, `saturday` or `sunday` for each release's typical one, `date` for the day asked for, or `all`.
    public var days: String
    /// The new release's date, or the first of all.
    public var serviceDate: CivilDate
    /// The old release's.
    public var oldServiceDate: CivilDate
    /// The last of all. Nil for one day.
    public var lastServiceDate: CivilDate?
    /// Of the old release. It has no times of day and no peaks.
    public var before: ServiceTotals = ServiceTotals()
    /// Of the new release.
    public var after: ServiceTotals = ServiceTotals()

    /// Makes one by hand, for a preview or a test.
    public init(days: String, serviceDate: CivilDate) {
        self.days = days
        self.serviceDate = serviceDate
        oldServiceDate = serviceDate
    }

    package static let fields: FieldList<NetworkChange> = [
        .field("days") { $0.days },
        .field("service_date") { $0.serviceDate },
        .field("old_service_date") { $0.oldServiceDate },
        .field("last_service_date") { $0.lastServiceDate },
        .field("trips_before") { $0.before.trips },
        .field("trips_after") { $0.after.trips },
        .field("revenue_hours_before") { $0.before.revenueHours },
        .field("revenue_hours_after") { $0.after.revenueHours },
        .field("revenue_km_before") { $0.before.revenueKilometers },
        .field("revenue_km_after") { $0.after.revenueKilometers },
    ]
}

/// Adds up some routes in both releases.
struct NetworkComparison {
    private let releases: Both<Release>
    private let workloads: Both<[(calendar: ServiceCalendar, workload: Workload)]>

    init(_ releases: Both<Release>, routes: [MatchedRoute]) {
        self.releases = releases
        let served = Both(old: routes.flatMap(\.routes.old), new: routes.flatMap(\.routes.new))
        workloads = releases.map(with: served) { release, routes in
            var sums: [Workload] = release.calendars.map { _ in Workload() }
            for key in routes.map({ $0.stored?.key }).uniqued() {
                for (service, workload) in release.workloads[key] ?? [:] { sums[service].add(workload) }
            }
            return zip(release.calendars, sums).map { ($0, $1) }
        }
    }

    func changes(over shared: ClosedRange<CivilDate>?) -> [NetworkChange] {
        if let old = releases.old.askedDate, let new = releases.new.askedDate {
            return [change("date", on: Both(old: old...old, new: new...new))]
        }
        var changes: [NetworkChange] = []
        if releases.new.askedDates == nil, let old = releases.old.typicalWeek, let new = releases.new.typicalWeek {
            changes = TypicalDay.allCases.map {
                change($0.rawValue, on: Both(old: old[$0]...old[$0], new: new[$0]...new[$0]))
            }
        }
        if let shared {
            changes.append(change("all", on: Both(old: shared, new: shared)))
            changes[changes.count - 1].lastServiceDate = shared.upperBound
        }
        return changes
    }

    /// Straight lines are shorter than streets, so a release that gains its shapes would seem to gain service.
    static func notes(on changes: [NetworkChange]) -> [String] {
        func percentStraight(_ totals: ServiceTotals?) -> Int? {
            guard let straight = totals?.straightKilometers, let all = totals?.revenueKilometers, all > 0 else {
                return nil
            }
            return Int((straight / all * 100).rounded())
        }
        guard let before = percentStraight(changes.first?.before), let after = percentStraight(changes.first?.after),
            abs(after - before) >= 25
        else { return [] }
        return ["The kilometres are not like for like: \(before)% had no shape to follow before, and \(after)% now."]
    }

    private func change(_ days: String, on dates: Both<ClosedRange<CivilDate>>) -> NetworkChange {
        let totals: Both<ServiceTotals> = workloads.map(with: dates) { services, dates in
            var sum = Workload()
            for (calendar, workload) in services { sum.add(workload, onDates: calendar.runningDayCount(within: dates)) }
            return sum.totals
        }
        var change = NetworkChange(days: days, serviceDate: dates.new.lowerBound)
        (change.oldServiceDate, change.before, change.after) = (dates.old.lowerBound, totals.old, totals.new)
        return change
    }
}
