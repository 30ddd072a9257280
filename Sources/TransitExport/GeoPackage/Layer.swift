import TransitModel
import TransitSQLite

/// One table of a GeoPackage, while it is written. It has the columns `fid` and, if it is on the map, `geom`.
final class Layer {
    enum GeometryType: String {
        case point = "POINT"
        case line = "LINESTRING"
        case lines = "MULTILINESTRING"
        case polygons = "MULTIPOLYGON"
    }

    struct Column {
        let name: String
        var kind: GTFSField.Kind = .text
        var isIndexed: Bool = false
    }

    private static let batchBytes: Int = 1 << 20

    private let package: GeoPackage
    private let name: String
    private let geometryType: GeometryType?
    private let columns: [Column]
    /// In SQL.
    private let columnNames: [String]
    private var batch: RowBatch
    private var rowCount: Int = 0
    private var extents: [(fid: Int, box: BoundingBox)] = []

    init(_ name: String, of geometryType: GeometryType? = nil, columns: [Column], in package: GeoPackage) throws {
        self.package = package
        self.name = name
        self.geometryType = geometryType
        self.columns = columns
        var taken = Set(["fid", "geom"] + columns.map(\.name))
        columnNames = columns.map { column in
            // A feed's own column gives way to the two that every layer has.
            guard ["fid", "geom"].contains(column.name) else { return SQL.identifier(column.name) }
            var name = column.name
            while !taken.insert(name).inserted { name += "_" }
            return SQL.identifier(name)
        }
        batch = RowBatch(columnCount: columns.count + (geometryType == nil ? 1 : 2))
        let definitions =
            ["fid INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL"] + (geometryType.map { ["geom \($0.rawValue)"] } ?? [])
            + zip(columnNames, columns).map { "\($0) \($1.kind.geoPackageType)" }
        try package.write {
            try $0.executeStatements("CREATE TABLE \(SQL.identifier(name))(\(definitions.joined(separator: ", ")))")
        }
    }

    func append(_ cells: [SQLiteValue], at geometry: Geometry? = nil) throws {
        rowCount += 1
        batch.append(rowCount)
        if let geometry, let extent = geometry.extent {
            batch.append(.blob(geometry.geoPackageBlob))
            extents.append((rowCount, extent))
        } else if geometryType != nil {
            batch.appendNull()
        }
        for (cell, column) in zip(cells, columns) { batch.append(column.kind.geoPackageValue(of: cell)) }
        if batch.byteCount > Self.batchBytes { try flush() }
    }

    /// Indexes the rows, and lists the table in the package's contents.
    func finish() throws {
        try flush()
        let all = extents.map(\.box)
        try package.write { database in
            for (column, sqlName) in zip(columns, columnNames) where column.isIndexed {
                // No table has a slash in its name.
                let index = SQL.identifier("\(name)/\(column.name)")
                try database.executeStatements("CREATE INDEX \(index) ON \(SQL.identifier(name))(\(sqlName))")
            }
            try database.executeUpdate(
                """
                INSERT INTO gpkg_contents(table_name, identifier, data_type, srs_id, min_x, min_y, max_x, max_y)
                VALUES (?1, ?1, ?, ?, ?, ?, ?, ?)
                """,
                [
                    name, geometryType == nil ? "attributes" : "features", geometryType.map { _ in GeoPackage.wgs84 },
                    all.map(\.west).min(), all.map(\.south).min(), all.map(\.east).max(), all.map(\.north).max(),
                ])
            if let geometryType { try describeGeometry(geometryType, in: database) }
        }
    }

    /// Takes an unfinished table out of the package.
    func discard() throws {
        try package.write { try $0.executeStatements("DROP TABLE \(SQL.identifier(name))") }
    }

    private func flush() throws {
        try package.write { try $0.insert(batch, into: SQL.identifier(name)) }
        batch = RowBatch(columnCount: batch.columnCount, expectedRows: batch.rowCount)
    }

    /// Only layers with names of our own have a geometry, so `name` needs no quotes here.
    private func describeGeometry(_ type: GeometryType, in database: Database) throws {
        let index = "rtree_\(name)_geom"
        try database.executeStatements(
            """
            INSERT INTO gpkg_geometry_columns VALUES ('\(name)', 'geom', '\(type.rawValue)', \(GeoPackage.wgs84), 0, 0);
            INSERT INTO gpkg_extensions VALUES (
                '\(name)', 'geom', 'gpkg_rtree_index', 'http://www.geopackage.org/spec120/#extension_rtree', 'write-only');
            CREATE VIRTUAL TABLE \(index) USING rtree(id, minx, maxx, miny, maxy);
            """)
        for (fid, box) in extents {
            try database.executeUpdate(
                "INSERT INTO \(index) VALUES (?, ?, ?, ?, ?)", [fid, box.west, box.east, box.south, box.north])
        }

        // The standard asks for these, so that an edit in a GIS keeps the index right. The GIS supplies the functions.
        let (isThere, isGone) = (
            "(NEW.geom NOTNULL AND NOT ST_IsEmpty(NEW.geom))", "(NEW.geom ISNULL OR ST_IsEmpty(NEW.geom))"
        )
        let add = """
            INSERT OR REPLACE INTO \(index)
            VALUES (NEW.fid, ST_MinX(NEW.geom), ST_MaxX(NEW.geom), ST_MinY(NEW.geom), ST_MaxY(NEW.geom));
            """
        let remove = "DELETE FROM \(index) WHERE id = OLD.fid;"
        let triggers = [
            ("insert", "INSERT", isThere, add),
            ("update1", "UPDATE OF geom", "OLD.fid = NEW.fid AND \(isThere)", add),
            ("update2", "UPDATE OF geom", "OLD.fid = NEW.fid AND \(isGone)", remove),
            ("update3", "UPDATE", "OLD.fid != NEW.fid AND \(isThere)", remove + add),
            (
                "update4", "UPDATE", "OLD.fid != NEW.fid AND \(isGone)",
                "DELETE FROM \(index) WHERE id IN (OLD.fid, NEW.fid);"
            ),
            ("delete", "DELETE", "OLD.geom NOTNULL", remove),
        ]
        for (suffix, event, condition, action) in triggers {
            try database.executeStatements(
                "CREATE TRIGGER \(index)_\(suffix) AFTER \(event) ON \(name) WHEN \(condition) BEGIN \(action) END")
        }
    }
}

extension GTFSField.Kind {
    fileprivate var geoPackageType: String {
        switch self {
        case .text, .time: "TEXT"
        case .integer: "INTEGER"
        case .real, .amount: "REAL"
        case .date: "DATE"
        }
    }

    /// Dates are stored as integers, and sums of money as text.
    fileprivate func geoPackageValue(of stored: SQLiteValue) -> SQLiteValue {
        switch (self, stored) {
        case (.date, .integer(let date)): CivilDate(gtfs: date)?.description.sqliteValue ?? .null
        case (.amount, .text(let amount)): Double(amount)?.sqliteValue ?? .null
        default: stored
        }
    }
}
