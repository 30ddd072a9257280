import TransitModel
import TransitQuery
import TransitStore

struct RuleRow: Sendable {
    fileprivate let columns: [String: Int]
    fileprivate let cells: [String?]

    /// Nil for a blank.
    subscript(column: String) -> String? { columns[column].flatMap { cells[$0] } }
}

/// The rows of one release that transfers and fares are made of.
struct RuleFiles: Sendable {
    static let fareFiles: [GTFSFile] = [
        .fareAttributes, .fareRules, .timeframes, .riderCategories, .fareMedia, .fareProducts, .fareLegRules,
        .fareLegJoinRules, .fareTransferRules, .areas, .stopAreas, .networks, .routeNetworks,
    ]

    private var rows: [String: [RuleRow]] = [:]

    init(of feed: StoredFeed, in schedule: Schedule) throws {
        let counts = try schedule.tables.files.rowCounts(of: feed.key)
        for file in Self.fareFiles + [.transfers, .agency] where counts[file.name] != nil {
            rows[file.name] = try Self.rows(of: file, in: feed, from: schedule)
        }
        rows[GTFSFile.stops.name] = try Self.rows(
            of: .stops, columns: ["stop_id", "zone_id"], in: feed, from: schedule)
        rows[GTFSFile.routes.name] = try Self.rows(
            of: .routes, columns: ["route_id", "agency_id", "network_id"], in: feed, from: schedule)
    }

    subscript(file: GTFSFile) -> [RuleRow] { rows[file.name] ?? [] }

    /// The rows of a file, by their value in one column.
    func rows(of file: GTFSFile, by column: String) -> [String?: [RuleRow]] {
        Dictionary(grouping: self[file]) { $0[column] }
    }

    /// With all of the file's columns, unless some are named.
    static func rows(of file: GTFSFile, columns: [String]? = nil, in feed: StoredFeed, from schedule: Schedule) throws
        -> [RuleRow]
    {
        let names = columns ?? file.fields.map(\.name)
        let places = Dictionary(uniqueKeysWithValues: zip(names, 0...))
        var rows: [RuleRow] = []
        try schedule.tables.files.rows(of: file, in: feed, columns: names).forEachRow { cells in
            try schedule.checkCancellation()
            rows.append(RuleRow(columns: places, cells: names.indices.map { cells.optionalString(at: $0) }))
        }
        return rows
    }
}

extension FilesTable {
    func rows(of file: GTFSFile, in feed: StoredFeed, columns: [String]) -> FileRows {
        rows(
            ofView: file.name, in: feed.key, columns: columns.map { FileColumn(header: $0, name: $0, extraIndex: nil) })
    }
}
