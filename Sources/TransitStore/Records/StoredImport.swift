import TransitModel
import TransitSystem

/// A stored feed, as an import that might replace it needs to know it.
package struct StoredImport: Sendable {
    package let feed: StoredFeed
    package let record: ImportRecord
    package let summary: ImportSummary
    package let agencies: [StoredAgency]
    package let hasStopTimes: Bool
    /// Those that stand for rows of stop_times.txt that were not kept.
    package let skippedStopTimeNotices: [Notice]
    /// In the feed's time zone.
    package let today: CivilDate
    /// Whether a trip that has times runs today or later.
    package let hasTimedRunAhead: Bool

    init(of feed: StoredFeed, in tables: Tables, format: StoredFormat) throws {
        self.feed = feed
        record = try tables.feeds.importRecord(of: feed.key, format: format)
        summary = try tables.summary(of: feed)
        agencies = try tables.feeds.agencies(of: feed.key)
        hasStopTimes = try tables.patterns.hasAny(in: feed.key)
        let stopTimesFile = try tables.files.files(of: feed.key).first { $0.viewName == GTFSFile.stopTimes.name }
        skippedStopTimeNotices = summary.notices.filter { $0.severity == .skipped && $0.file == stopTimesFile?.name }
        today = (ZoneDatabase.zone(named: feed.zoneName) ?? .utc).date(at: time(nil))
        hasTimedRunAhead = try tables.hasTimedRun(in: feed, from: today)
    }

    /// Those of all feeds at `path` by name, or of the one named, which has to exist.
    package static func all(at path: String, named name: String?, cancellation: Cancellation) throws -> [StoredImport] {
        try Store.read(from: path, cancellation: cancellation) { database, format in
            let tables = Tables(database)
            let catalog = try tables.feeds.catalog()
            let feeds = try name == nil ? catalog.all : [catalog.one(named: name)]
            return try feeds.map { try StoredImport(of: $0, in: tables, format: format) }
        }
    }
}

extension Tables {
    /// It stops at the first, which in a working feed comes soon.
    fileprivate func hasTimedRun(in feed: StoredFeed, from date: CivilDate) throws -> Bool {
        guard let dates = feed.serviceDates, dates.upperBound >= date else { return false }
        let rows = try database.executeQuery(
            """
            SELECT DISTINCT r.service_key
            FROM _patterns p CROSS JOIN _timings g USING (pattern_key) CROSS JOIN _runs r USING (timing_key)
            WHERE p.pattern_key BETWEEN ? AND ? AND r.service_key IS NOT NULL
                AND (SELECT sum(is_timed) FROM _pattern_stops WHERE pattern_key = p.pattern_key) > 1
            """, feed.keys.bounds)
        defer { rows.close() }
        while try rows.next() {
            if try services.calendar(rows.key(at: 0)).firstRunningDay(from: date.dayNumber) != nil { return true }
        }
        return false
    }

    /// What a feed's import stored, skipped and repaired.
    package func summary(of feed: StoredFeed) throws -> ImportSummary {
        var summary = ImportSummary(feed: feed.name)
        summary.rows = try files.rowCounts(of: feed.key)
        summary.skippedRows = try feeds.details(of: feed.key).skippedRows
        summary.notices = try notices.notices(of: feed)
        summary.firstServiceDate = feed.serviceDates?.lowerBound
        summary.lastServiceDate = feed.serviceDates?.upperBound
        return summary
    }
}
