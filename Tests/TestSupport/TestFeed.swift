import Foundation
import TransitKit

/// A feed for a test: one trip, `T` on route `R`, from stop `A` by `B` to `C`, daily in Berlin from 2020 to 2099.
/// Tests replace the files that they are about.
package struct TestFeed: Sendable {
    /// By name, such as `stops.txt`.
    package var files: [String: [UInt8]] = [:]

    /// A nil takes a file out.
    package init(_ changes: [String: String?] = [:]) {
        let plain: [String: String?] = [
            "agency.txt":
                "agency_id,agency_name,agency_url,agency_timezone\nX,Example,https://example.org,Europe/Berlin\n",
            "stops.txt":
                "stop_id,stop_name,stop_lat,stop_lon\nA,Alder,52.5,13.4\nB,Birch,52.51,13.4\nC,Cedar,52.53,13.4\n",
            "routes.txt": "route_id,agency_id,route_short_name,route_type\nR,X,1,3\n",
            "trips.txt": "route_id,service_id,trip_id\nR,daily,T\n",
            "stop_times.txt": Self.stopTimes(
                "T,08:00:00,08:00:00,A,1", "T,08:10:00,08:10:00,B,2", "T,08:20:00,08:20:00,C,3"),
            "calendar.txt": Self.calendar("daily,1,1,1,1,1,1,1,20200101,20991231"),
        ]
        files = plain.merging(changes) { $1 }.compactMapValues { $0.map { Array($0.utf8) } }
    }

    /// Rows of `trip_id,arrival_time,departure_time,stop_id,stop_sequence`, under that header.
    package static func stopTimes(_ rows: String...) -> String {
        (["trip_id,arrival_time,departure_time,stop_id,stop_sequence"] + rows).joined(separator: "\n") + "\n"
    }

    package static func calendar(_ rows: String...) -> String {
        (["service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date"] + rows)
            .joined(separator: "\n") + "\n"
    }

    /// Writes the files into a new sub-folder, and returns its path.
    package func write(in folder: TemporaryFolder, as name: String = "feed-\(UUID())") throws -> String {
        for (file, content) in files { try folder.write("\(name)/\(file)", content) }
        return folder[name]
    }
}

/// A database in a folder of its own, for one test. The folder goes with this object, so keep it while querying.
package final class TestDatabase: Sendable {
    package let folder: TemporaryFolder
    package let database: TransitDatabase

    package var path: String { folder["transit.db"] }

    /// No test may write to the key file of whoever runs it.
    private static let movesKeyFile: Int32 = setenv("XDG_CONFIG_HOME", "\(Repository.root)/.build/test-keys", 1)

    package init() throws {
        _ = Self.movesKeyFile
        folder = try TemporaryFolder()
        database = TransitDatabase(path: folder["transit.db"])
    }

    package convenience init(_ feed: TestFeed) throws {
        try self.init()
        try add(feed)
    }

    /// Imports a feed from the folder `Fixtures`.
    package convenience init(fixture: String) throws {
        try self.init()
        try database.importFeed(from: Repository.fixture(fixture))
    }

    @discardableResult
    package func add(
        _ feed: TestFeed, named name: String? = nil, configure: (inout ImportOptions) -> Void = { _ in }
    ) throws -> ImportSummary {
        var options = ImportOptions(name: name)
        configure(&options)
        let source = try TemporaryFolder()
        return try withExtendedLifetime(source) {
            try database.importFeed(from: feed.write(in: source), options: options)
        }
    }
}
