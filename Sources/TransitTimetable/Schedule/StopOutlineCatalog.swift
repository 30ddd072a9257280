import TransitModel
import TransitStore

/// What searches need to know of stops. It is read a page at a time.
package final class StopOutlineCatalog {
    private let table: PackedStopsTable
    private let pages: KeyCache<StopsTable, StopPage> = KeyCache()

    init(table: PackedStopsTable) {
        self.table = table
    }

    package subscript(key: StopKey) -> StopOutline {
        get throws {
            let (page, place) = try find(key)
            return page.stops[place]
        }
    }

    /// The station of a platform or of its boarding area. Any other stop is its own.
    package func station(of key: StopKey) throws -> StopKey {
        let own = try self[key]
        guard let parent = own.parentKey else { return key }
        return try own.isBoardingArea ? self[parent].parentKey ?? parent : parent
    }

    /// The patterns that visit exactly this stop, each once.
    package func patternKeys(at key: StopKey) throws -> ArraySlice<PatternKey> {
        let (page, place) = try find(key)
        return page.patternKeys(at: place)
    }

    /// Hands over every stop of a feed, in order of key, and keeps none.
    package func forEach(in feed: FeedKey, _ body: (StopKey, StopOutline) -> Void) throws {
        for first in sequence(first: 0, next: { $0 + StopPage.size }) {
            let page = try table.page(from: StopKey(feed: feed, index: first))
            for (place, stop) in page.stops.enumerated() { body(page.firstKey.inSameFeed(index: first + place), stop) }
            guard page.stops.count == StopPage.size else { return }
        }
    }

    @inline(__always)
    private func find(_ key: StopKey) throws -> (page: StopPage, place: Int) {
        let firstKey = StopPage.firstKey(ofPageWith: key)
        let page = try pages.value(for: firstKey) { try table.page(from: firstKey) }
        let place = key.index - firstKey.index
        guard place < page.stops.count else { throw TransitError.damaged("a stop is missing") }
        return (page, place)
    }
}
