import TransitModel
import TransitQuery
import TransitSQLite

/// A feed that says outright what it could leave unsaid on its own, in the forms that the feeds beside it use.
///
/// - Its agency has an id, and its routes, fares and attributions name that.
/// - Its networks are in their own files if another feed's are, since GTFS forbids having both forms.
/// - Its translations have the current form if another feed's do.
/// - Its times are marked as exact if another feed has `timepoint`, since a blank there is taken for an oversight.
struct ReconciledFeed: FeedSource {
    private(set) var tables: [SourceTable]
    private let source: StoredSource
    /// The id of each agency. The first stands in for a blank.
    private var agencies: [SQLiteValue] = []
    private let zoneName: String
    private let movesNetworks: Bool
    private let updatesTranslations: Bool
    private let marksTimepoints: Bool

    init(_ source: StoredSource, among all: [StoredSource]) throws {
        self.source = source
        tables = source.tables
        zoneName = all[0].feed.zoneName
        let networkFiles = [GTFSFile.networks.name, GTFSFile.routeNetworks.name]
        movesNetworks =
            source.table(named: GTFSFile.routes.name)?.columnNames.contains("network_id") == true
            && all.contains { $0.tables.contains { networkFiles.contains($0.name) } }
        updatesTranslations =
            source.hasOldStyleTranslations
            && all.contains { $0.table(named: GTFSFile.translations.name) != nil && !$0.hasOldStyleTranslations }
        func hasTimepoints(_ feed: StoredSource) -> Bool {
            feed.table(named: GTFSFile.stopTimes.name)?.columnNames.contains("timepoint") == true
        }
        marksTimepoints = !hasTimepoints(source) && all.contains(where: hasTimepoints)
        var agencies: [SQLiteValue] = []
        try source.forEachRow(of: GTFSFile.agency.name, columns: ["agency_id"]) { agencies.append($0.cells[0]) }
        self.agencies = agencies.map { $0 == .null ? .text(source.feed.name) : $0 }

        require(["agency_id", "agency_name", "agency_url", "agency_timezone"], in: .agency)
        for file in [GTFSFile.routes, .fareAttributes, .attributions] where source.table(named: file.name) != nil {
            require(["agency_id"], in: file)
        }
        if movesNetworks {
            remove(["network_id"], from: .routes)
            require(["network_id"], in: .networks)
            require(["network_id", "route_id"], in: .routeNetworks)
        }
        if updatesTranslations {
            remove(["trans_id", "lang"], from: .translations)
            require(["table_name", "field_name", "language", "field_value"], in: .translations)
        }
    }

    func forEachRow(of table: String, columns: [String], _ body: (Row) throws -> Void) throws {
        switch table {
        case GTFSFile.agency.name:
            try forEachAgency(columns: columns, body)
        case GTFSFile.routes.name, GTFSFile.fareAttributes.name, GTFSFile.attributions.name:
            try source.forEachRow(of: table, columns: columns) { row in
                var row = row
                let isAboutAll = ["route_id", "trip_id"].allSatisfy { row[$0] == .null } && agencies.count < 2
                if row["agency_id"] == .null, table != GTFSFile.attributions.name || isAboutAll {
                    row["agency_id"] = firstAgency
                }
                if movesNetworks { row["network_id"] = .null }
                try body(row)
            }
        case GTFSFile.networks.name where movesNetworks, GTFSFile.routeNetworks.name where movesNetworks:
            try forEachNetworkRow(of: table, columns: columns, body)
        case GTFSFile.translations.name where updatesTranslations:
            try forEachUpdatedTranslation(columns: columns, body)
        case GTFSFile.stopTimes.name where marksTimepoints && columns.contains("timepoint"):
            try source.forEachRow(of: table, columns: columns) { row in
                var row = row
                if row["arrival_time"] != .null, row["departure_time"] != .null { row["timepoint"] = .integer(1) }
                try body(row)
            }
        default:
            try source.forEachRow(of: table, columns: columns, body)
        }
    }

    func locations() throws -> Locations? {
        try source.locations()
    }

    func linesByRoute() throws -> [ExactText: [[Coordinate]]] {
        try source.linesByRoute()
    }

    private var firstAgency: SQLiteValue { agencies.first ?? .text(source.feed.name) }

    private func forEachAgency(columns: [String], _ body: (Row) throws -> Void) throws {
        var rows: [Row] = []
        try source.forEachRow(of: GTFSFile.agency.name, columns: columns) { rows.append($0) }
        if rows.isEmpty {
            // With no agency of their own, its routes would pass for another feed's.
            rows = [Row(columns: columns)]
            rows[0]["agency_name"] = .text(source.feed.name)
        }
        for (index, var row) in rows.enumerated() {
            if row["agency_id"] == .null { row["agency_id"] = .text(source.feed.name) }
            if index == 0 || row["agency_timezone"] == .text(source.feed.zoneName) {
                row["agency_timezone"] = .text(zoneName)
            }
            try body(row)
        }
    }

    /// The rows that the file has, then those that routes.txt implies.
    private func forEachNetworkRow(of table: String, columns: [String], _ body: (Row) throws -> Void) throws {
        let key = table == GTFSFile.networks.name ? "network_id" : "route_id"
        var listed = try source.texts(in: key, of: table)
        try source.forEachRow(of: table, columns: columns, body)
        try source.forEachRow(of: GTFSFile.routes.name, columns: ["network_id", "route_id"]) { route in
            guard route["network_id"] != .null, let id = route.text(key), listed.insert(id).inserted else { return }
            var row = Row(columns: columns)
            for column in ["network_id", key] { row[column] = route[column] }
            try body(row)
        }
    }

    /// An old row becomes one for each field in which its text stands.
    private func forEachUpdatedTranslation(columns: [String], _ body: (Row) throws -> Void) throws {
        let translatable = [GTFSFile.agency, .stops, .routes, .trips, .stopTimes]
        let fields = try source.translatableTexts().filter { field in
            translatable.contains { $0.name == field.table && $0.fields.contains { $0.name == field.column } }
        }
        var seen: Set<[ExactText?]> = []
        try source.forEachRow(of: GTFSFile.translations.name, columns: ["trans_id", "lang", "translation"]) { old in
            guard let text = old.text("trans_id"), seen.insert([text, old.text("lang")]).inserted else { return }
            for field in fields where field.texts.contains(text) {
                var row = Row(columns: columns)
                row["table_name"] = .text(field.table)
                row["field_name"] = .text(field.column)
                row["language"] = old["lang"]
                row["translation"] = old["translation"]
                row["field_value"] = text.value
                try body(row)
            }
        }
    }

    private mutating func require(_ columns: [String], in file: GTFSFile) {
        if table(named: file.name) == nil { tables.append(SourceTable(name: file.name, fileName: "\(file.name).txt")) }
        for index in tables.indices where tables[index].name == file.name {
            tables[index].add(columns.map { ($0, $0) })
        }
    }

    private mutating func remove(_ columns: [String], from file: GTFSFile) {
        for index in tables.indices where tables[index].name == file.name {
            tables[index].columns.removeAll { columns.contains($0.name) }
        }
    }
}
