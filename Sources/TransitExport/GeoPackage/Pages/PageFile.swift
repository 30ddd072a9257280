import TransitSystem

/// Adds pages to a SQLite file without SQLite, in the format of https://sqlite.org/fileformat2.html.
///
/// The file has no write-ahead log and no auto-vacuum, and no connection may use it from `init` until `commit`.
final class PageFile {
    static let pageSize: Int = 4096
    /// SQLite takes its locks on the page at 1 GiB, and never stores anything there.
    private static let lockPage: Int = (1 << 30) / pageSize + 1
    private static let pagesPerWrite: Int = 256
    /// Where the file's header has its fields.
    private static let offsets: (reservedBytes: Int, changeCount: Int, pageCount: Int, pageCountValidFor: Int) = (
        20, 24, 28, 92
    )

    /// The bytes of a page, less those that some builds of SQLite reserve at its end.
    let usableSize: Int
    private let file: File
    private let cancellation: Cancellation
    private let changeCount: UInt32
    private var pageCount: Int
    /// The last pages, which are not written yet.
    private let pending: ByteBuffer = ByteBuffer()
    private var writing: BackgroundJob<Void>?

    init(_ file: File, cancellation: Cancellation) throws {
        var header = [UInt8](repeating: 0, count: 100)
        _ = try header.withUnsafeMutableBytes { try file.read(into: $0, at: 0) }
        func number(at offset: Int) -> UInt32 { header[offset..<offset + 4].reduce(0) { $0 << 8 | UInt32($1) } }
        self.file = file
        self.cancellation = cancellation
        usableSize = Self.pageSize - Int(header[Self.offsets.reservedBytes])
        changeCount = number(at: Self.offsets.changeCount)
        pageCount = Int(number(at: Self.offsets.pageCount))
    }

    deinit {
        writing?.end()
    }

    /// Returns the new page's number. Zeros fill it up.
    func append(_ page: UnsafeRawBufferPointer) throws -> UInt32 {
        if pageCount + 1 == Self.lockPage { addPage(UnsafeRawBufferPointer(start: nil, count: 0)) }
        addPage(page)
        if pending.count >= Self.pagesPerWrite * Self.pageSize { try flush() }
        return UInt32(pageCount)
    }

    /// For a page that SQLite has made.
    func replace(page number: Int, with page: UnsafeRawBufferPointer) throws {
        try write(Array(page), at: (number - 1) * Self.pageSize)
    }

    /// Hands the file back. The new count of changes tells connections to forget the pages that they have read.
    func commit() throws {
        try flush()
        try write(UInt32(pageCount).bigEndianBytes, at: Self.offsets.pageCount)
        try write((changeCount + 1).bigEndianBytes, at: Self.offsets.changeCount)
        try write((changeCount + 1).bigEndianBytes, at: Self.offsets.pageCountValidFor)
        try writing?.value {}
    }

    private func addPage(_ page: UnsafeRawBufferPointer) {
        pending.append(page)
        pending.append(repeating: 0, count: Self.pageSize - page.count)
        pageCount += 1
    }

    private func flush() throws {
        try cancellation.check()
        try write(Array(pending.bytes), at: pageCount * Self.pageSize - pending.count)
        pending.removeAll()
    }

    /// It happens on another thread, once the write before it is over.
    private func write(_ bytes: [UInt8], at offset: Int) throws {
        try writing?.value {}
        writing = BackgroundJob { [file] _ in
            guard lseek(file.descriptor, off_t(offset), SEEK_SET) >= 0 else { throw SystemError("write \(file.path)") }
            try file.write(bytes)
            if bytes.count > Self.pageSize { file.startWriteback() }
        }
    }
}

extension UInt32 {
    var bigEndianBytes: [UInt8] { withUnsafeBytes(of: bigEndian) { Array($0) } }
}
