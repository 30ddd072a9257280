import TransitModel
import TransitSQLite

/// The private tables of one connection. All SQL on them is in these types, which hand out `Sendable` values.
package struct Tables {
    let database: Database

    package init(_ database: Database) {
        self.database = database
    }

    package var backdrop: BackdropTable { BackdropTable(database: database) }
    package var extraCells: ExtraCellsTable { ExtraCellsTable(database: database) }
    package var feeds: FeedsTable { FeedsTable(database: database) }
    package var files: FilesTable { FilesTable(database: database) }
    package var notices: NoticesTable { NoticesTable(database: database) }
    package var onDemand: OnDemandTables { OnDemandTables(database: database) }
    package var pathways: PathwaysTable { PathwaysTable(database: database) }
    package var patterns: PatternsTable { PatternsTable(database: database) }
    package var patternStops: PatternStopsTable { PatternStopsTable(database: database) }
    package var placeNames: PlaceNamesTable { PlaceNamesTable(database: database) }
    package var places: PlacesTable { PlacesTable(database: database) }
    package var realtimeSources: RealtimeSourcesTable { RealtimeSourcesTable(database: database) }
    package var routes: RoutesTable { RoutesTable(database: database) }
    package var runs: RunsTable { RunsTable(database: database) }
    package var savedStops: SavedStopsTable { SavedStopsTable(database: database) }
    package var services: ServicesTable { ServicesTable(database: database) }
    package var shapes: ShapesTable { ShapesTable(database: database) }
    package var stopBoxes: StopBoxesTable { StopBoxesTable(database: database) }
    package var stopNames: StopNamesTable { StopNamesTable(database: database) }
    package var stops: StopsTable { StopsTable(database: database) }
    package var streets: StreetsTable { StreetsTable(database: database) }
    package var timings: TimingsTable { TimingsTable(database: database) }
    package var transfers: TransfersTable { TransfersTable(database: database) }
    package var trips: TripsTable { TripsTable(database: database) }
    package var views: ViewsTable { ViewsTable(database: database) }
    package var zones: ZonesTable { ZonesTable(database: database) }

    package func packedPatterns(in format: StoredFormat) -> PackedPatternsTable {
        PackedPatternsTable(database: database, format: format)
    }

    package func packedStops(in format: StoredFormat) -> PackedStopsTable {
        PackedStopsTable(database: database, format: format)
    }
}

extension Database {
    /// Reads the row that a stored key refers to, which only damage can have removed.
    func fetchRow<Value>(_ noun: String, _ sql: String, key: some SQLiteBindable, as value: (ResultSet) throws -> Value)
        throws -> Value
    {
        guard let found = try fetchFirst(sql, .positional([key.sqliteValue]), as: value) else {
            throw TransitError.damaged("a \(noun) is missing")
        }
        return found
    }

    /// The keys in the first column.
    func fetchKeys<Table>(_ sql: String, _ arguments: Arguments) throws -> [Key<Table>] {
        try fetchAll(sql, arguments) { $0.key(at: 0) }
    }
}

extension ResultSet {
    /// Reads `has_position`, `stop_lat` and `stop_lon`.
    func position(from column: Int) -> Coordinate? {
        let position = Coordinate(latitude: double(at: column + 1), longitude: double(at: column + 2))
        return bool(at: column) && position.isValid ? position : nil
    }

    /// Reads `south`, `west`, `north` and `east`.
    func box(from column: Int) -> BoundingBox {
        BoundingBox(
            south: double(at: column), west: double(at: column + 1), north: double(at: column + 2),
            east: double(at: column + 3))
    }

    /// A number of seconds or of stops, checked so that no sum of a few of them can overflow.
    func smallInt(at column: Int) throws -> Int {
        guard let number = Int32(exactly: int(at: column)) else { throw TransitError.damaged("a number is too large") }
        return Int(number)
    }
}
