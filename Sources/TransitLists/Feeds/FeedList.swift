import TransitModel
import TransitQuery
import TransitStore

/// Describes the stored feeds, and what their imports had to say.
package struct FeedList {
    private let schedule: Schedule

    package init(_ schedule: Schedule) {
        self.schedule = schedule
    }

    /// The feed of that name, or all feeds for nil.
    package func feeds(named name: String?) throws -> Answer<Feed> {
        Answer(try stored(named: name).map(describe), limit: nil) { "no feed is stored; try: \(action: .importFeed)" }
    }

    package func notices(ofFeed name: String?) throws -> Answer<Notice> {
        let notices = try stored(named: name).flatMap(schedule.tables.notices.notices)
        return Answer(notices, limit: nil) { "the import had nothing to report" }
    }

    /// Unlike a scope, it may be empty.
    private func stored(named name: String?) throws -> [StoredFeed] {
        try name == nil ? schedule.feeds.all : schedule.feeds.scope(named: name).feeds
    }

    private func describe(_ feed: StoredFeed) throws -> Feed {
        let tables = schedule.tables
        let details = try tables.feeds.details(of: feed.key)
        let zone = try schedule.zones.zone(of: feed)
        var row = Feed(name: feed.name, timeZone: feed.zoneName)
        row.source = details.source.map(SourceText.hidingSecrets)
        row.importedAt = details.importedAt.map { Timestamp(unixTime: $0, in: zone) }
        row.version = try tables.feeds.version(of: feed.key)
        row.agencies = try tables.feeds.agencies(of: feed.key).compactMap(\.name)
        (row.firstServiceDate, row.lastServiceDate) = (feed.serviceDates?.lowerBound, feed.serviceDates?.upperBound)
        row.isExpired = feed.serviceDates.map { $0.upperBound < zone.date(at: schedule.now) } ?? false
        row.rows = try tables.files.rowCounts(of: feed.key)
        (row.skippedRows, row.bounds) = (details.skippedRows, details.bounds)
        return row
    }
}
