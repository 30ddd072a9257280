import TransitModel
import TransitQuery

extension EditedFeed {
    /// A feed or a cut of one, in which the kept rows mean what they meant in the whole.
    init(keepingTheMeaningOf source: StoredSource) throws {
        self.init(source)
        guard let cut = source.cut else { return }
        var whole = source
        whole.cut = nil
        let scope = [("network_id", IDKind.network)] + Self.areaColumns.map { ($0, IDKind.area) }
        if !hasRulePriorities,
            try scope.contains(where: {
                try hasWiderBlank(in: $0.0, of: .fareLegRules, kept: cut.ids[$0.1], than: whole)
            })
        {
            try giveRulesPriorities(meaning: whole)
            try dropTransfersOfLostGroups(since: whole)
        }
        let groups = try legGroups()
        if try Self.groupColumns.contains(where: {
            try hasWiderBlank(in: $0, of: .fareTransferRules, kept: groups, than: whole)
        }) {
            try spellOutLegGroups(meaning: whole)
        }
        try copySharedCalendars(from: whole, cut: cut)
        if cut.hasDates { try restateValidity() }
    }

    /// Cuts the dates of feed_info.txt to those that are kept. Dates that hold none of the service can be neither cut nor
    /// joined with another feed's, so those of the service take their place.
    mutating func restateValidity() throws {
        guard let served = stored.feed.serviceDates?.overlap(with: stored.cut?.dates) else { return }
        let kept = stored.cut?.dates ?? Cut.allDates
        var infos = try rows(of: .feedInfo)
        for index in infos.indices {
            var (start, end) = (infos[index].integer("feed_start_date"), infos[index].integer("feed_end_date"))
            if start ?? .min > served.upperBound.gtfs || end ?? .max < served.lowerBound.gtfs {
                (start, end) = (served.lowerBound.gtfs, served.upperBound.gtfs)
                warnings.append(
                    "the dates in feed_info.txt of \"\(name)\" hold none of the exported service, and give way to "
                        + "\(served.lowerBound) to \(served.upperBound)")
            }
            if let start { infos[index]["feed_start_date"] = .integer(max(start, kept.lowerBound.gtfs)) }
            if let end { infos[index]["feed_end_date"] = .integer(min(end, kept.upperBound.gtfs)) }
        }
        if !infos.isEmpty { rewrite(.feedInfo, as: infos) }
    }

    /// A blank stands for the ids that no rule lists. So it grows when the only rules that list a kept id are dropped.
    private func hasWiderBlank(in column: String, of file: GTFSFile, kept: Set<ExactText>, than whole: StoredSource)
        throws -> Bool
    {
        let listed = Set(try rows(of: file).map { $0.text(column) })
        return try listed.contains(nil)
            && whole.texts(in: column, of: file.name).contains { kept.contains($0) && !listed.contains($0) }
    }

    /// A booking counts days before the first date, and a night trip's fare is timed on the day after the last. So
    /// where they share a calendar with trips, and that has lost dates, they get a whole copy.
    private mutating func copySharedCalendars(from whole: StoredSource, cut: Cut) throws {
        let users = [(GTFSFile.timeframes, "service_id"), (.bookingRules, "prior_notice_service_id")]
        let shared = Set(try users.flatMap { try texts(in: $1, of: $0.name) }).intersection(cut.servicesOfTrips)
        guard !shared.isEmpty else { return }
        let calendars = try [GTFSFile.calendar, .calendarDates].map {
            (file: $0, rows: try EditedFeed(whole).rows(of: $0))
        }
        var taken = Set(calendars.flatMap(\.rows).compactMap { $0.text("service_id") })
        var copies: [ExactText?: ExactText] = [:]
        for (file, rows) in calendars {
            for row in rows where !cut.touchesDates(row) || cut.withinDates(row, of: file.name).cells != row.cells {
                guard let service = row.text("service_id"), shared.contains(service), copies[service] == nil
                else { continue }
                copies[service] = taken.insertNewID(like: "\(service.string):uncut")
            }
        }
        func copy(of row: FeedRow, in column: String) -> FeedRow? {
            copies[row.text(column)].map { row.setting(column, to: $0) }
        }
        for (file, rows) in calendars { try append(rows.compactMap { copy(of: $0, in: "service_id") }, to: file) }
        for (file, column) in users where !copies.isEmpty {
            rewrite(file, as: try rows(of: file).map { copy(of: $0, in: column) ?? $0 })
        }
    }
}
