import TransitModel
import TransitSystem

/// Compares the service of two releases: it matches their stops, then their routes, each route's trips, and
/// then the rules that name those.
package struct FeedComparison {
    /// What all routes add up to on one kind of day.
    private struct DaySum {
        var trips: Both<Int> = Both(old: 0, new: 0)
        var seconds: Both<Int> = Both(old: 0, new: 0)
        var changes: ServiceChange = ServiceChange()
    }

    private let releases: Both<Release>
    private let query: DiffQuery

    package init(from old: Release, to new: Release, query: DiffQuery) {
        releases = Both(old: old, new: new)
        self.query = query
    }

    package func run(cancellation: Cancellation) throws -> FeedDiff {
        let isOfAllDates = query.serviceDate == nil && releases.new.askedDates == nil
        let isOfAllRoutes = query.routes.isEmpty && query.modes.isEmpty
        let stops = try MatchedStops(releases, cancellation: cancellation)
        let routes = try MatchedRoute.all(in: releases, stops: stops, query: query, cancellation: cancellation)
        let days = try ComparedDays(
            releases, zoneChanges: routes.compactMap(\.zoneChange).uniqued(), cancellation: cancellation)
        var glossary = Glossary(releases, stops: stops, routes: routes, isNarrowed: !isOfAllRoutes)
        var stopComparison = StopComparison(stops, in: releases, on: days.kinds, cancellation: cancellation)
        var sums = days.kinds.map { _ in DaySum() }
        var diff = FeedDiff()
        let compared = routes.filter { $0.isAsked || glossary.needsTrips }
        try Parallel.map(compared.indices) { [releases] in
            { try RouteComparison(compared[$0], in: releases, stops: stops, on: days, cancellation: cancellation) }
        } consume: { (route: RouteComparison) in
            glossary.addTrips(of: route)
            guard route.match.isAsked else { return }
            if let change = route.change(listsIdle: isOfAllDates) { diff.routes.append(change) }
            diff.trips += try route.tripChanges(stops: stops, cancellation: cancellation)
            stopComparison.add(route)
            for day in route.days {
                for kind in day.kinds {
                    sums[kind].trips = sums[kind].trips.map(with: day.trips) { $0 + $1 }
                    sums[kind].seconds = sums[kind].seconds.map(with: day.seconds) { $0 + $1 }
                    sums[kind].changes.addCounts(of: day.changes)
                }
            }
        }
        diff.routes = diff.routes.filter { $0.endDate != nil } + diff.routes.filter { $0.endDate == nil }
        diff.stops = try stopComparison.changes(ofAllRoutes: isOfAllRoutes, ofAllDates: isOfAllDates)
        diff.weeklyChanges = zip(days.kinds, sums).flatMap { dateChanges(of: $0, sum: $1) }
        var rules = RuleComparison(releases, glossary: glossary, cancellation: cancellation)
        diff.transfers = try rules.transferChanges()
        diff.fares = try rules.fareChanges(on: days.kinds.filter(\.isCompared))
        let noTrips = routes.contains(where: \.isAsked) ? [] : ["Neither has a trip of those asked for."]
        if query.includesNetwork {
            diff.network = NetworkComparison(releases, routes: routes.filter(\.isAsked)).changes(over: days.sharedDates)
        }
        diff.notes = days.notes + warnings + noTrips + NetworkComparison.notes(on: diff.network)
        if isOfAllDates, let note = noteOnDroppedPast(days.kinds, sums: sums) { diff.notes.append(note) }
        return diff
    }

    /// Many publishers drop past trips from each release. That shows as early dates with little but removals.
    private func noteOnDroppedPast(_ kinds: [DayKind], sums: [DaySum]) -> String? {
        var (compared, thinned, changed) = (AffectedDates(), AffectedDates(), AffectedDates())
        for (kind, sum) in zip(kinds, sums) where kind.isCompared {
            compared.add(kind.dates)
            let others = sum.changes.tripsAdded + sum.changes.tripsRetimed + sum.changes.tripsRerouted
            if others * 10 > sum.changes.tripsRemoved {
                changed.add(kind.dates)
            } else if sum.changes.tripsRemoved > 0 {
                thinned.add(kind.dates)
            }
        }
        guard let first = thinned.first, let last = thinned.last, let end = compared.last else { return nil }
        let dayAfter = last.adding(days: 1)
        let resumption = min(changed.first ?? dayAfter, dayAfter)
        // Removals that go on into the last week are a change of service.
        guard first < resumption, resumption.adding(days: 6) <= end else { return nil }
        return "Before \(resumption), nearly all changes are removals, as when a publisher drops past trips. "
            + "To leave those dates out, use \(setting: .firstDate, value: resumption)"
    }

    private func dateChanges(of kind: DayKind, sum: DaySum) -> [(first: DateChange, weeks: Int)] {
        guard sum.changes != ServiceChange() else { return [] }
        return kind.series.filter(\.isListed).map { series in
            var row = DateChange(
                Change(isInOld: sum.trips.old > 0, isInNew: sum.trips.new > 0), feed: releases.new.feed.name,
                serviceDate: series.first.new)
            row.oldServiceDate = series.first.old
            row.isCompared = series.isCompared
            row.service = sum.changes
            row.service.setTotals(trips: sum.trips, seconds: sum.seconds)
            return (row, series.weeks)
        }
    }

    private var warnings: [String] {
        var warnings = releases.values.filter { $0.skippedRows > 0 }.map {
            let rows =
                $0.skippedRows == 1
                ? "1 faulty row of \($0.name) is" : "\($0.skippedRows) faulty rows of \($0.name) are"
            return "\(rows) left out. \(action: .importing) says which."
        }
        for release in releases.values where !release.filesWithLostValues.isEmpty {
            warnings.append(
                "\(release.name) has unreadable values in \(release.filesWithLostValues.joined(separator: " and ")), "
                    + "which may show as changes. \(action: .importing) says which.")
        }
        for release in releases.values where !release.skippedFiles.isEmpty {
            let files = release.skippedFiles.sorted().joined(separator: ", ")
            warnings.append("\(release.name) was imported without some files, which are not compared: \(files).")
        }
        let zones = releases.map(\.feed.zoneName)
        if zones.old != zones.new { warnings.append("The time zone has changed from \(zones.old) to \(zones.new).") }
        return warnings.uniqued()
    }
}
