/// How far an import has come.
public struct ImportProgress: Sendable, Equatable {
    /// The file being read, or the last one that was. It is `download` while a URL is fetched.
    public let file: String
    /// Of the whole import. It never falls, and reaches 1 only when the import has succeeded.
    public let fraction: Double
    /// Unpacked bytes read so far, or those received of a download.
    public let completedBytes: Int
    /// Unpacked bytes in all files, or the size of a download. Zero means that the server has not said.
    public let totalBytes: Int

    /// Makes one by hand, for a preview or a test.
    public init(file: String, fraction: Double, completedBytes: Int, totalBytes: Int) {
        self.file = file
        self.fraction = fraction
        self.completedBytes = completedBytes
        self.totalBytes = totalBytes
    }
}
