import TransitCSV
import TransitStore
import TransitSystem

extension NamedArea {
    /// Each number takes some twenty times its text in memory while the file is read.
    private static let mostMegabytes: Int = 100

    /// Reads a GeoJSON file in WGS 84, as `all(inGeoJSON:nameProperty:)` reads its text.
    public static func all(inFile path: String, nameProperty: String? = nil) throws -> [NamedArea] {
        let limit = mostMegabytes * 1_000_000
        let bytes: [UInt8]
        do {
            bytes = try TransitError.explainingSystemErrors {
                try DecodedText(File(path: path)).utf8.read(upTo: limit + 1)
            }
        } catch is CSVError {
            throw AreaDocument.notGeoJSON(path)
        }
        guard bytes.count <= limit else {
            throw TransitError(
                .limitExceeded, "\(path) is larger than \(mostMegabytes) MB",
                advice: "Save only the areas that you need, or simplify their outlines.")
        }
        guard let text = String(validating: bytes, as: UTF8.self) else { throw AreaDocument.notGeoJSON(path) }
        return try AreaDocument(text, name: path).areas(namedBy: nameProperty)
    }
}
