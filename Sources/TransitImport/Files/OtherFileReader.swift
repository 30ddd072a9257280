import TransitCSV
import TransitFeedIO
import TransitModel
import TransitStore

/// Imports the files that GTFS does not define as tables of text, and keeps locations.geojson whole.
struct OtherFileReader {
    private let context: ImportContext
    private var output: TableWriter<OtherRowsTable>

    init(context: ImportContext) {
        self.context = context
        output = TableWriter(.otherRows, writer: context.writer)
    }

    mutating func read(_ table: FeedTable) throws {
        guard table.isTable, table.columns.contains(where: { !$0.header.isEmpty }) else {
            return context.notices.record(.filePassedOver, file: table.fileName)
        }
        let name = table.file.tableName ?? ""
        let viewName = context.catalog.viewName(forUnknown: name)
        if viewName != name { context.notices.record(.renamed, file: table.fileName, value: viewName) }
        let (firstRow, fileKey) = (output.rowCount, context.catalog.files.nextKey)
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
        let content = try text(of: file, context: context)
        try context.catalog.files.append(wholeFile: FeedContents.locationsName, content: content)
        let zones = try GeoJSONReader().features(in: content)
        if zones == nil { context.notices.record(.invalidJSON, file: file.name) }
        var ids = Interner()
        for zone in zones ?? [] { Array(zone.id.utf8).withUnsafeBytes { _ = ids.insert($0) } }
        context.references.define("locations.id", as: ids)
        return ids
    }

    mutating func finish() throws {
        try output.finish()
    }

    /// All of a file, as UTF-8.
    private static func text(of file: SourceFile, context: ImportContext) throws -> [UInt8] {
        do {
            let decoded = try DecodedText(context.meter.open(file), encoding: context.options.encoding)
            var content: [UInt8] = []
            try decoded.utf8.forEachChunk(cancellation: context.cancellation) { content.append(contentsOf: $0) }
            if content.withUnsafeBytes(\.isUTF8) { return content }
            let lines = content.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
            let line = 1 + lines.prefix { Array($0).withUnsafeBytes(\.isUTF8) }.count
            guard decoded.isEncodingKnown else { throw CSVError.notUTF8(line: line) }
            context.notices.record(.notUTF8, file: file.name, line: line)
            return Array(String(decoding: content, as: UTF8.self).utf8)
        } catch let error as CSVError {
            throw TransitError(error, in: file.name)
        }
    }
}
