import TransitModel
import TransitSQLite
import TransitStore

struct LayerColumn {
    let name: String
    var kind: GTFSField.Kind = .text
    /// Only for texts and dates.
    var isIndexed: Bool = false
}

/// One table of a GeoPackage, while it is written. It has the columns `fid` and, if it is on the map, `geom`.
struct Layer {
    enum GeometryType: String {
        case point = "POINT"
        case line = "LINESTRING"
        case lines = "MULTILINESTRING"
        case polygons = "MULTIPOLYGON"
    }

    private let package: GeoPackage
    private let name: String
    private let geometryType: GeometryType?
    private let kinds: [GTFSField.Kind]
    private var filler: TableFiller
    private var extents: [(fid: Int, box: BoundingBox)] = []

    var rowCount: Int { filler.rowCount }

    /// The package can take nothing else until this is finished.
    init(_ name: String, of geometryType: GeometryType? = nil, columns: [LayerColumn], in package: GeoPackage) throws {
        var taken = Set(["fid", "geom"] + columns.map(\.name))
        let columnNames: [String] = columns.map { column in
            // A feed's own column gives way to the two that every layer has.
            guard ["fid", "geom"].contains(column.name) else { return SQL.identifier(column.name) }
            var name = column.name
            while !taken.insert(name).inserted { name += "_" }
            return SQL.identifier(name)
        }
        let geometry: [String] = geometryType.map { ["geom \($0.rawValue)"] } ?? []
        let definitions: [String] =
            ["fid INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL"] + geometry
            + zip(columnNames, columns).map { "\($0) \($1.kind.geoPackageType)" }
        func create(_ type: String, named name: String, _ definition: String) throws -> Int {
            try package.write { database in
                try database.executeStatements("CREATE \(type) \(SQL.identifier(name))\(definition)")
                guard let root = try database.fetchInt("SELECT rootpage FROM sqlite_master WHERE name = ?", [name])
                else { throw TransitError.damaged("a table is named \"\(name)\"") }
                return root
            }
        }
        let root = try create("TABLE", named: name, "(\(definitions.joined(separator: ", ")))")
        let indexes: [(column: Int, root: Int)] = try columns.indices.filter { columns[$0].isIndexed }.map { place in
            // No table has a slash in its name.
            let (index, target) = ("\(name)/\(columns[place].name)", "\(SQL.identifier(name))(\(columnNames[place]))")
            return (geometry.count + place, try create("INDEX", named: index, " ON \(target)"))
        }
        self.package = package
        self.name = name
        self.geometryType = geometryType
        kinds = columns.map(\.kind)
        filler = TableFiller(root: root, indexes: indexes, in: try package.pages())
    }

    mutating func append(_ stored: [SQLiteValue], at geometry: Geometry? = nil) throws {
        var cells = stored
        for (place, kind) in kinds.enumerated() where !kind.geoPackageHolds(stored[place]) {
            cells[place] = kind.geoPackageValue(of: stored[place])
        }
        if let geometry, let extent = geometry.extent {
            cells.insert(.blob(geometry.geoPackageBlob(within: extent)), at: 0)
            extents.append((rowCount + 1, extent))
        } else if geometryType != nil {
            cells.insert(.null, at: 0)
        }
        try package.explainingFailures { try filler.append(cells) }
    }

    /// Indexes the rows, and lists the table in the package's contents.
    mutating func finish() throws {
        try package.explainingFailures { try filler.finish() }
        let all = extents.map(\.box)
        try package.write { database in
            try database.executeUpdate("INSERT INTO sqlite_sequence SELECT ?1, ?2 WHERE ?2 > 0", [name, rowCount])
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
    mutating func discard() throws {
        try package.explainingFailures { try filler.finish() }
        try package.write { try $0.executeStatements("DROP TABLE \(SQL.identifier(name))") }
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

    /// Whether a value goes into a column of this kind as it is, as nearly all do.
    @inline(__always)
    fileprivate func geoPackageHolds(_ stored: SQLiteValue) -> Bool {
        switch stored {
        case .null: true
        case .text: self == .text || self == .time
        case .integer: self == .integer
        case .real: self == .real
        case .blob: false
        }
    }

    /// Dates are stored as integers, and sums of money as text. So is a field that its import did not know yet.
    fileprivate func geoPackageValue(of stored: SQLiteValue) -> SQLiteValue {
        switch (self, stored) {
        case (.date, .integer(let date)): CivilDate(gtfs: date)?.description.sqliteValue ?? .null
        case (.amount, .text(let amount)): Double(amount)?.sqliteValue ?? .null
        case (.integer, .text(let text)): Int(text)?.sqliteValue ?? stored
        case (.real, .text(let text)): Double(text)?.sqliteValue ?? stored
        case (.integer, _), (.real, _), (.amount, _), (_, .null), (_, .text): stored
        case (_, .integer(let number)): .text("\(number)")
        case (_, .real(let number)): .text("\(number)")
        case (_, .blob(let bytes)): .text(String(decoding: bytes, as: UTF8.self))
        }
    }
}
