import TransitModel
import TransitStore

extension Schedule {
    package func notices(feed name: String?) throws -> Answer<Notice> {
        let feedKey = try name.map { try ImportRecords.feedKey(named: $0, in: database) }
        let notices = try ImportRecords.notices(ofFeed: feedKey, in: database)
        return Answer(notices, limit: nil) { "the import had nothing to report" }
    }
}
