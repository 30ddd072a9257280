import TransitModel
import TransitStore

/// Gathers an import's notices: a count and the first few places for each kind in each file.
final class NoticeLog {
    private struct Key: Hashable {
        let kind: NoticeKind
        let file: String
    }

    private struct NoticeCount {
        let key: Key
        var count: Int = 0
        var examples: [Notice.Example] = []
    }

    private static let mostExamples: Int = 5
    private static let longestValue: Int = 200

    private var tallies: [NoticeCount] = []
    private var places: [Key: Int] = [:]

    /// `value` is worked out only for the first few lines, which need not be the first to be recorded.
    func record(
        _ kind: NoticeKind, file: String, line: Int? = nil, field: String? = nil, count: Int = 1,
        value: @autoclosure () -> String? = nil
    ) {
        let key = Key(kind: kind, file: file)
        let place = places[key] ?? tallies.count
        if place == tallies.count {
            places[key] = place
            tallies.append(NoticeCount(key: key))
        }
        tallies[place].count += count
        let rank = tallies[place].examples.count { ($0.line ?? 0) <= (line ?? 0) }
        guard rank < Self.mostExamples else { return }
        let shortValue = value().map { String(String.UnicodeScalarView($0.unicodeScalars.prefix(Self.longestValue))) }
        tallies[place].examples.insert(Notice.Example(line: line, field: field, value: shortValue), at: rank)
        tallies[place].examples = Array(tallies[place].examples.prefix(Self.mostExamples))
    }

    /// Adds the notices that another log has on other files.
    func append(_ other: NoticeLog) {
        for tally in other.tallies {
            places[tally.key] = tallies.count
            tallies.append(tally)
        }
    }

    /// In one file, or in all.
    func skippedRowCount(in file: String? = nil) -> Int {
        tallies(of: [.skipped], in: file).reduce(0) { $0 + $1.count }
    }

    /// A line for each notice of these severities, for an error message.
    func descriptions(of severities: [Notice.Severity], in file: String? = nil) -> [String] {
        tallies(of: severities, in: file).map { tally in
            let first = tally.examples.first
            let place = tally.key.file + (first?.line.map { " line \($0)" } ?? "")
            let value = first?.value.map { " (\(first?.field.map { "\($0): " } ?? "")\($0))" } ?? ""
            let more = tally.count > 1 ? " and \(tally.count - 1) more" : ""
            return "  \(place)\(value)\(more): \(tally.key.kind.rawValue): \(tally.key.kind.message)"
        }
    }

    func all(feed: String) -> [Notice] {
        tallies.map {
            Notice(
                feed: feed, code: $0.key.kind.rawValue, severity: $0.key.kind.severity, file: $0.key.file,
                count: $0.count, message: $0.key.kind.message, examples: $0.examples)
        }
    }

    private func tallies(of severities: [Notice.Severity], in file: String?) -> [NoticeCount] {
        tallies.filter { severities.contains($0.key.kind.severity) && (file == nil || $0.key.file == file) }
    }
}
