import TestSupport
import Testing
import TransitKit

extension TestDatabase {
    @discardableResult
    func add(zip: [UInt8], configure: (inout ImportOptions) -> Void = { _ in }) throws -> ImportSummary {
        let source = try TemporaryFolder()
        var options = ImportOptions()
        configure(&options)
        return try withExtendedLifetime(source) {
            try database.importFeed(from: source.write("feed.zip", zip), options: options)
        }
    }

    /// Expects `attempt` to fail with a message that has each of `words`, and to leave the folder as it was.
    func expectRefusal(
        _ words: String..., code: TransitError.Code? = nil, sourceLocation: SourceLocation = #_sourceLocation,
        attempt: () throws -> some Any
    ) throws {
        let (names, bytes) = (folder.names, try? folder.read("transit.db"))
        let error = try #require(throws: TransitError.self, sourceLocation: sourceLocation) { try attempt() }
        for word in words { #expect(error.description.contains(word), "\(error)", sourceLocation: sourceLocation) }
        #expect(!error.advice.isEmpty && error.code == code ?? error.code, sourceLocation: sourceLocation)
        #expect(folder.names == names && (try? folder.read("transit.db")) == bytes, sourceLocation: sourceLocation)
    }
}

extension ImportSummary {
    /// Each as `code file count line`.
    var briefNotices: [String] { notices.map { "\($0.code) \($0.file) \($0.count) \($0.firstLine ?? 0)" }.sorted() }
}

extension TestFeed {
    func text(_ name: String) -> String { String(decoding: files[name] ?? [], as: UTF8.self) }

    func adding(_ lines: String..., to name: String) -> TestFeed {
        var feed = self
        feed.files[name, default: []] += lines.map { $0 + "\n" }.joined().utf8
        return feed
    }

    func moved(to folder: String) -> [String: [UInt8]] {
        Dictionary(uniqueKeysWithValues: files.map { ("\(folder)/\($0.key)", $0.value) })
    }
}
