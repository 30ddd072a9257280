import TransitModel
import TransitSQLite

/// The version of a database's tables. A query reads any of them as it is, and only a write migrates.
package enum StoredFormat: Int, CaseIterable, Comparable, Sendable {
    case one = 1
    case two = 2
    case three = 3
    case four = 4

    package static let current: StoredFormat = .four

    /// Reads the format, in the caller's snapshot if there is one. An empty file, another program's and a later
    /// release's are refused.
    package init(of database: Database, at path: String) throws {
        guard let format = StoredFormat(rawValue: try Store.migrator.version(of: database, at: path)) else {
            throw Store.noDatabase(at: path)
        }
        self = format
    }

    /// The SQL that makes this format from the one before.
    var migration: String {
        switch self {
        case .one: FormatOne.migration
        case .two: FormatTwo.migration
        case .three: FormatThree.migration
        case .four: FormatFour.migration
        }
    }

    package static func < (left: StoredFormat, right: StoredFormat) -> Bool {
        left.rawValue < right.rawValue
    }
}
