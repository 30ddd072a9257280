import TransitModel
import TransitStore
import TransitStreets

/// The stored streets. What one query has read of them serves the next.
package final class StreetCatalog {
    private let tables: Tables
    private let format: StoredFormat
    private var knownMap: StreetMap?

    init(tables: Tables, format: StoredFormat) {
        self.tables = tables
        self.format = format
    }

    /// Nil where no streets are stored.
    package func map() throws -> StreetMap? {
        if knownMap == nil, try tables.streets.record(in: format) != nil {
            knownMap = StreetMap(reading: tables.streets.tile)
        }
        return knownMap
    }

    package func summary(checkCancellation: () throws -> Void) throws -> Answer<Streets> {
        var summary = try tables.streets.record(in: format).flatMap {
            try map()?.summary($0, stops: tables.stops.positions(), checkCancellation: checkCancellation)
        }
        let placeCount = try tables.places.totals(in: format)?.placeCount ?? 0
        summary?.placeCount = placeCount
        return Answer(summary.map { [$0] } ?? [], limit: nil) {
            "no streets are stored, so walks are straight lines; try: \(action: .importStreets)"
        }
    }
}
