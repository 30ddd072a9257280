import Foundation

/// A small list of feeds in the Mobility Database's form. Its URLs begin with `SERVER`, so as it stands it leads nowhere.
package enum TestCatalog {
    package static let path: String = Repository.fixture("catalog.csv")

    /// The list with its URLs on `server`.
    package static func bytes(on server: TestServer) throws -> [UInt8] {
        Array(try String(contentsOfFile: path, encoding: .utf8).replacing("SERVER", with: server.url("")).utf8)
    }
}
