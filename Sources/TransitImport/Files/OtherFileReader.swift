import TransitFeedIO
import TransitModel
import TransitSQLite
import TransitStore

/// Imports the files that GTFS does not define as tables of text, and keeps locations.geojson whole.
struct OtherFileReader {
    private let context: ImportContext
    private var output: TableWriter<OtherRowsTable>

    init(context: ImportContext) {
        self.context = context
        output = TableWriter(writer: context.writer)
    }

    mutating func read(_ file: SourceFile) throws {
        let table = try FeedTable(file, as: nil, context: context)
        try read(table)
    }

    mutating func read(_ table: FeedTable) throws {
        guard table.isTable, table.columns.contains(where: { !$0.header.isEmpty }) else {
            return context.notices.record(.filePassedOver, file: table.fileName)
        }
        let name = table.file.tableName ?? ""
        let viewName = context.catalog.viewName(forUnknown: name)
        if viewName != name { context.notices.record(.renamed, file: table.fileName, value: viewName) }
        let (firstRow, fileKey) = (output.rowCount, context.catalog.nextKey)
        while let row = try table.next() {
            try table.withExtraCells(of: row) { try output.append(cells: $0, file: fileKey) }
        }
        try table.finish(keptRows: output.rowCount - firstRow, viewName: viewName)
    }

    /// Returns the ids of its zones.
    static func readLocations(context: ImportContext) throws -> Interner {
        guard let file = context.contents.locations else { return Interner() }
        guard file.size <= FeedLimits.wholeFileBytes else {
            throw TransitError.pastLimit(
                "\(file.name) is too large", limit: "\(FeedLimits.wholeFileBytes >> 20) MiB",
                advice: "Leave it out with \(setting: .skippedFiles, value: "locations").")
        }
        let (content, damagedLine) = try context.tables.readWhole(file)
        if let damagedLine { context.notices.record(.notUTF8, file: file.name, line: damagedLine) }
        try context.catalog.add(wholeFile: FeedContents.locationsName, content: content)
        let ids = try featureIDs(in: content)
        if ids == nil { context.notices.record(.invalidJSON, file: file.name) }
        context.references.define("locations.id", as: ids ?? Interner())
        return ids ?? Interner()
    }

    mutating func finish() throws {
        try output.finish()
    }

    /// SQLite is the JSON parser at hand. Nil is for text that is not JSON.
    private static func featureIDs(in content: [UInt8]) throws -> Interner? {
        let json = String(decoding: content, as: UTF8.self)
        let parser = try Database(path: nil)
        guard try parser.fetchInt("SELECT json_valid(?)", [json]) == 1 else { return nil }
        let rows = try parser.executeQuery(
            "SELECT json_extract(value, '$.id') FROM json_each(?, '$.features') WHERE type = 'object'", [json])
        var ids = Interner()
        while try rows.next() { ids.insert(rows.bytes(at: 0)) }
        return ids
    }
}
