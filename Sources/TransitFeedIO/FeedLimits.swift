import TransitCSV
import TransitModel

/// What is refused in a feed, so that a broken or hostile file fails quickly. Each is well above any national feed.
@usableFromInline
package enum FeedLimits {
    package static let files: Int = 1000
    static let zipEntries: Int = 100_000
    /// The source itself counts as one.
    static let nestedZips: Int = 3
    static let unpackedBytes: Int = 64 << 30
    /// Feeds pack at about 10 to 1. Small sources may do better, and can do no harm.
    static let packingRatio: Int = 200
    static let bytesExemptFromRatio: Int = 64 << 20
    /// For locations.geojson, which is read as one value.
    package static let wholeFileBytes: Int = 256 << 20
    @inlinable package static var rowsInGroup: Int { 5_000_000 }
    @inlinable static var hours: Int { 9999 }

    // Only an import has these.
    /// Each is a column of a view, and SQLite reads every view whenever it opens the database.
    package static let unknownColumns: Int = 5000
    package static let runsFromFrequency: Int = 100_000
    package static let runsFromAllFrequencies: Int = 20_000_000
    /// A stop time that names a group of zones becomes one for each.
    package static let stopTimesFromGroups: Int = 5_000_000

    @inlinable package static var latestTime: Int { hours * 3600 + 3599 }

    static func check(fileCount: Int, in name: String) throws {
        guard fileCount > files else { return }
        throw TransitError.pastLimit(
            "\(name) has \(fileCount) files", limit: "\(files)", advice: "Take out the others.")
    }
}

extension TransitError {
    package static func pastLimit(_ what: String, limit: String, advice: String) -> TransitError {
        TransitError(.limitExceeded, "\(what), and the limit is \(limit)", advice: advice)
    }

    @usableFromInline
    static func tooManyRowsInGroup(in file: String, line: Int) -> TransitError {
        pastLimit(
            "the trip or shape of \(file) line \(line) has too many rows", limit: "\(FeedLimits.rowsInGroup)",
            advice: "Check the file's id column.")
    }

    package static func tooManyHours(in file: String, line: Int) -> TransitError {
        pastLimit(
            "\(file) line \(line) has a time with too many hours", limit: "\(FeedLimits.hours) hours",
            advice: "Correct that time.")
    }

    package init(_ error: CSVError, in file: String, canBeSkipped: Bool = true) {
        let orSkip = canBeSkipped ? ", or leave it out with \(setting: .skippedFiles)" : ""
        switch error {
        case .rowTooLong(let line):
            self = .pastLimit(
                "\(file) line \(line) is too long", limit: "\(CSVLimits.rowBytes >> 20) MiB a row",
                advice: "Check that the file is CSV text\(orSkip).")
        case .tooManyColumns:
            self = .pastLimit(
                "\(file) has too many columns", limit: "\(CSVLimits.columns)",
                advice: "Check that the file has line endings\(orSkip).")
        case .unknownEncoding(let name):
            self.init(
                .invalidArgument, "there is no encoding named \"\(name)\"",
                advice: "Use a name that `iconv -l` lists, such as Shift_JIS or ISO-8859-2.")
        case .notUTF8(let line):
            self.init(
                .invalidInput, "\(file) line \(line) is not UTF-8 text, and its encoding cannot be known",
                advice:
                    "Name it with \(setting: .encoding, placeholder: "NAME"), such as windows-1252 (Western European), "
                    + "windows-1251 (Cyrillic) or Shift_JIS.",
                "If it is UTF-8 with a few damaged characters, use \(setting: .encoding, value: "utf-8").")
        case .invalidText(let encoding, let offset):
            self.init(
                .invalidInput, "\(file) is not \(encoding) text, at byte \(offset)",
                advice: "Name its real encoding with \(setting: .encoding, placeholder: "NAME").")
        }
    }
}
