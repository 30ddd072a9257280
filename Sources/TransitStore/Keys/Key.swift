import TransitModel
import TransitSQLite

/// Names one row of a private table. The table is part of the type, so that a stop's key cannot pass for a trip's.
///
/// The upper 32 bits are the row's feed, and the lower 32 count from 0 within the feed. So a feed is one range of each
/// table, and moving it to another slot adds one number to each of its keys. A key lasts only as long as its snapshot.
@usableFromInline
package struct Key<Table>: Hashable, Comparable, Sendable, SQLiteBindable {
    @usableFromInline let rawValue: Int

    @inlinable
    package init(rawValue: Int) {
        self.rawValue = rawValue
    }

    /// The key of a feed's row number `index`, counting from 0.
    package init(feed: FeedKey, index: Int) {
        rawValue = feed.rawValue << 32 | index
    }

    /// The key of row number `index` of the feed that an import is building.
    package init(staged index: Int) {
        self.init(feed: .staged, index: index)
    }

    package var feed: FeedKey { FeedKey(rawValue: rawValue >> 32) }
    /// The row's place among its feed's rows, from 0.
    @inlinable package var index: Int { rawValue & 0xFFFF_FFFF }

    package var sqliteValue: SQLiteValue { .integer(rawValue) }

    /// The key of another row of the same feed, in any table.
    @inlinable
    package func inSameFeed<Other>(index: Int) -> Key<Other> {
        Key<Other>(rawValue: rawValue & ~0xFFFF_FFFF | index)
    }

    @inlinable
    package static func == (left: Key, right: Key) -> Bool {
        left.rawValue == right.rawValue
    }

    @inlinable
    package static func < (left: Key, right: Key) -> Bool {
        left.rawValue < right.rawValue
    }
}

package typealias StopKey = Key<StopsTable>
package typealias RouteKey = Key<RoutesTable>
package typealias TripKey = Key<TripsTable>
package typealias PatternKey = Key<PatternsTable>
package typealias TimingKey = Key<TimingsTable>
package typealias ServiceKey = Key<ServicesTable>
package typealias ZoneKey = Key<ZonesTable>

extension ResultSet {
    func key<Table>(at column: Int) -> Key<Table> {
        Key(rawValue: int(at: column))
    }

    func optionalKey<Table>(at column: Int) -> Key<Table>? {
        optionalInt(at: column).map(Key.init(rawValue:))
    }
}

extension RowBatch {
    mutating func append<Table>(key: Key<Table>?) {
        append(key?.rawValue)
    }
}

/// Names a stored feed. It is the upper half of every `Key` of that feed.
package struct FeedKey: Hashable, Comparable, Sendable, SQLiteBindable {
    /// The one feed of a database that an import is building.
    package static let staged: FeedKey = FeedKey(rawValue: 0)

    let rawValue: Int

    package var sqliteValue: SQLiteValue { .integer(rawValue) }
    /// The keys of its rows, in any table.
    package var rows: KeyRange { KeyRange(first: rawValue << 32, last: rawValue << 32 | 0xFFFF_FFFF) }

    package static func < (left: FeedKey, right: FeedKey) -> Bool {
        left.rawValue < right.rawValue
    }
}

/// The keys of one feed or of all feeds, in any table.
package struct KeyRange: Hashable, Sendable {
    package static let allFeeds: KeyRange = KeyRange(first: 0, last: .max)

    let first: Int
    let last: Int

    /// For `BETWEEN ? AND ?`.
    var bounds: Arguments { .positional([.integer(first), .integer(last)]) }

    package func contains<Table>(_ key: Key<Table>) -> Bool {
        (first...last).contains(key.rawValue)
    }
}
