import TransitModel
import TransitStore

extension Schedule {
    package func notices(feed name: String?) throws -> [Notice] {
        let feedKey = try name.map { try ImportRecords.feedKey(named: $0, in: database) }
        return try ImportRecords.notices(ofFeed: feedKey, in: database)
    }
}
