import Foundation
import Testing

/// How a process ended.
struct Outcome {
    /// The exit status, or minus the signal that killed it.
    let status: Int32
    let output: String
    let errors: String

    var lines: [String] { output.split(separator: "\n", omittingEmptySubsequences: false).dropLast().map(String.init) }

    /// The output without its escape sequences.
    var plainOutput: String { output.replacing(/\u{1B}\[[0-9;?]*[A-Za-z]/, with: "") }

    @discardableResult
    func expectSuccess(sourceLocation: SourceLocation = #_sourceLocation) throws -> Outcome {
        try #require(status == 0, "\(errors)", sourceLocation: sourceLocation)
        return self
    }

    /// Checks the status, that nothing went to standard output, and that the message has each of `words`.
    func expectFailure(_ expected: Int32, saying words: String..., sourceLocation: SourceLocation = #_sourceLocation) {
        #expect(status == expected, "\(errors)", sourceLocation: sourceLocation)
        #expect(output.isEmpty, sourceLocation: sourceLocation)
        for word in words { #expect(errors.contains(word), sourceLocation: sourceLocation) }
    }

    func object(sourceLocation: SourceLocation = #_sourceLocation) throws -> [String: Any] {
        try #require(json(sourceLocation) as? [String: Any], sourceLocation: sourceLocation)
    }

    func rows(sourceLocation: SourceLocation = #_sourceLocation) throws -> [[String: Any]] {
        try #require(json(sourceLocation) as? [[String: Any]], sourceLocation: sourceLocation)
    }

    /// For each row, these fields joined by spaces, with null as `∅`. A key that is absent fails the test.
    func values(_ keys: String..., sourceLocation: SourceLocation = #_sourceLocation) throws -> [String] {
        try rows(sourceLocation: sourceLocation).map { row in
            try keys.map { key in
                let value = try #require(row[key], "no key \(key)", sourceLocation: sourceLocation)
                return value is NSNull ? "∅" : "\(value)"
            }.joined(separator: " ")
        }
    }

    private func json(_ sourceLocation: SourceLocation) throws -> Any {
        try expectSuccess(sourceLocation: sourceLocation)
        return try JSONSerialization.jsonObject(with: Data(output.utf8))
    }
}
