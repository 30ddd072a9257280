import TransitStore

extension NamedArea {
    /// Each number takes some twenty times its text in memory while the file is read.
    private static let mostMegabytes: Int = 100

    /// Reads a GeoJSON file in WGS 84, as `all(inGeoJSON:nameProperty:)` reads its text.
    public static func all(inFile path: String, nameProperty: String? = nil) throws -> [NamedArea] {
        let advice = "Save only the areas that you need, or simplify their outlines."
        guard let text = try String(textOfFile: path, mostMegabytes: mostMegabytes, advice: advice) else {
            throw AreaDocument.notGeoJSON(path)
        }
        return try AreaDocument(text, name: path).areas(namedBy: nameProperty)
    }
}
