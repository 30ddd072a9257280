import Foundation
import TestSupport
import Testing

/// Fixtures/fuzz holds the inputs that scripts/fuzz starts from, and each one with which it has found a fault.
struct FuzzCaseTests {
    @Test(arguments: FuzzTarget.allCases)
    func everyKeptCaseHolds(target: FuzzTarget) throws {
        let folder = Repository.fixture("fuzz/\(target)")
        let names = try FileManager.default.contentsOfDirectory(atPath: folder)
        #expect(!names.isEmpty)
        for name in names {
            let bytes = Array(try Data(contentsOf: URL(fileURLWithPath: "\(folder)/\(name)")))
            #expect(throws: Never.self, "\(name)") { try target.check(bytes) }
        }
    }
}
