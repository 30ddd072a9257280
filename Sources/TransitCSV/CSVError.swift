/// Why a text cannot be read at all. A fault in one row is a `CSVRow.Flaw` instead.
package enum CSVError: Error, Equatable {
    case rowTooLong(line: Int)
    case tooManyColumns
    case unknownEncoding(String)
    /// The text has no byte order mark, and no encoding was named.
    case notUTF8(line: Int)
    case invalidText(encoding: String, byteOffset: Int)
}

package enum CSVLimits {
    package static let rowBytes: Int = 1 << 20
    package static let columns: Int = 1000
    /// How far a quoted value may run, once it has crossed the end of a line.
    package static let multilineValueBytes: Int = 1 << 16
}
