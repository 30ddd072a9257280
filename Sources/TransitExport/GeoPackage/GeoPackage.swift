import TransitModel
import TransitSQLite
import TransitSystem

/// A new file in the form of OGC GeoPackage 1.3: a SQLite database with some tables that describe the others.
final class GeoPackage {
    /// The EPSG code of longitudes and latitudes.
    static let wgs84: Int = 4326

    private let file: File
    private let database: Database
    private let name: String
    private let cancellation: Cancellation

    /// `file` is empty and private, so nothing has to survive a crash. Messages call it `name`.
    init(in file: File, shownAs name: String, cancellation: Cancellation) throws {
        self.file = file
        self.name = name
        self.cancellation = cancellation
        database = try Database(path: file.path, mode: .readWrite)
        database.interrupt { cancellation.isCancelled }
        try explainingFailures { try database.executeStatements(Self.schema) }
    }

    /// Runs SQL in a transaction of its own, since pages may be written between any two.
    @discardableResult
    func write<Value>(_ body: (Database) throws -> Value) throws -> Value {
        try explainingFailures {
            try database.executeStatements("BEGIN")
            let value = try body(database)
            try database.executeStatements("COMMIT")
            return value
        }
    }

    /// `write` may not be called until those are committed.
    func pages() throws -> PageFile {
        try explainingFailures { try PageFile(file, cancellation: cancellation) }
    }

    /// Failures in `body` are put down to this file, and not to the database that is being read.
    func explainingFailures<Value>(_ body: () throws -> Value) throws -> Value {
        let reason: String
        do {
            return try body()
        } catch let error as SQLiteError {
            reason = error.message
        } catch let error as SystemError {
            reason = String(cString: strerror(error.code))
        }
        try cancellation.check()
        throw TransitError(.inputOutput, "cannot write \(name): \(reason)", advice: "Check the free space.")
    }

    /// The application id spells "GPKG". The standard gives these tables, and the first three reference systems.
    private static let schema: String = """
        PRAGMA page_size = \(PageFile.pageSize); PRAGMA auto_vacuum = NONE;
        PRAGMA application_id = 1196444487; PRAGMA user_version = 10300;
        PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; PRAGMA cache_size = -32768;
        CREATE TABLE gpkg_spatial_ref_sys(
            srs_name TEXT NOT NULL, srs_id INTEGER NOT NULL PRIMARY KEY, organization TEXT NOT NULL,
            organization_coordsys_id INTEGER NOT NULL, definition TEXT NOT NULL, description TEXT);
        INSERT INTO gpkg_spatial_ref_sys VALUES
            ('Undefined Cartesian SRS', -1, 'NONE', -1, 'undefined', NULL),
            ('Undefined geographic SRS', 0, 'NONE', 0, 'undefined', NULL),
            ('WGS 84', \(wgs84), 'EPSG', \(wgs84),
                'GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],PRIMEM["Greenwich",0],\
        UNIT["degree",0.0174532925199433],AXIS["Latitude",NORTH],AXIS["Longitude",EAST],AUTHORITY["EPSG","4326"]]', NULL);
        CREATE TABLE gpkg_contents(
            table_name TEXT NOT NULL PRIMARY KEY, data_type TEXT NOT NULL, identifier TEXT UNIQUE,
            description TEXT DEFAULT '',
            last_change DATETIME NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ','now')),
            min_x DOUBLE, min_y DOUBLE, max_x DOUBLE, max_y DOUBLE,
            srs_id INTEGER REFERENCES gpkg_spatial_ref_sys(srs_id));
        CREATE TABLE gpkg_geometry_columns(
            table_name TEXT NOT NULL UNIQUE REFERENCES gpkg_contents(table_name), column_name TEXT NOT NULL,
            geometry_type_name TEXT NOT NULL, srs_id INTEGER NOT NULL REFERENCES gpkg_spatial_ref_sys(srs_id),
            z TINYINT NOT NULL, m TINYINT NOT NULL, PRIMARY KEY(table_name, column_name));
        CREATE TABLE gpkg_extensions(
            table_name TEXT, column_name TEXT, extension_name TEXT NOT NULL, definition TEXT NOT NULL,
            scope TEXT NOT NULL, UNIQUE(table_name, column_name, extension_name));
        """
}
