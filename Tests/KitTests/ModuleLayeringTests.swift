import Foundation
import TestSupport
import Testing

struct ModuleLayeringTests {
    private static let features: [String] = [
        "TransitRouting", "TransitAnalysis", "TransitBoards", "TransitLists", "TransitRealtime", "TransitExport",
        "TransitValidation", "TransitImport", "TransitCatalog", "TransitFares", "TransitHistory",
    ]

    /// Otherwise an edit to one would rebuild the other.
    @Test(arguments: features) func noFeatureImportsAnother(feature: String) throws {
        let folder = "\(Repository.root)/Sources/\(feature)"
        let imported = try FileManager.default.subpathsOfDirectory(atPath: folder).filter { $0.hasSuffix(".swift") }
            .flatMap { try String(contentsOfFile: "\(folder)/\($0)", encoding: .utf8).components(separatedBy: "\n") }
            .filter { $0.hasPrefix("import ") }.map { String($0.dropFirst("import ".count)) }
        #expect(imported.contains("TransitModel"))
        #expect(Set(imported).intersection(Self.features) == [])
    }
}
