import TransitModel

/// What compacting a database did.
public struct CompactSummary: Sendable, Equatable, ResultRow {
    /// The file that was written.
    public var path: String
    /// The database's size before.
    public var bytesBefore: Int
    /// The size of the file that was written.
    public var bytes: Int

    /// Makes one by hand, for a preview or a test.
    public init(path: String, bytesBefore: Int, bytes: Int) {
        self.path = path
        self.bytesBefore = bytesBefore
        self.bytes = bytes
    }

    package static let fields: FieldList<CompactSummary> = [
        .field("path") { $0.path },
        .field("bytes_before") { $0.bytesBefore },
        .field("bytes") { $0.bytes },
    ]
}
