import TransitSystem

/// Turns a file's bytes into UTF-8, where its first bytes or the user say that it is something else.
package enum TextDecoding {
    /// A byte order mark outranks `encoding`, and is dropped.
    package static func utf8(from source: any ByteSource, encoding: String? = nil) throws -> any ByteSource {
        let head = try source.read(upTo: 4)
        func rest(after markLength: Int, from encoding: String?) throws -> any ByteSource {
            let bytes = PrefixedSource(head.dropFirst(markLength), then: source)
            return try encoding.map { try Transcoder(bytes, from: $0) } ?? bytes
        }
        if head.starts(with: [0xEF, 0xBB, 0xBF]) { return try rest(after: 3, from: nil) }
        if head.starts(with: [0xFF, 0xFE]) { return try rest(after: 2, from: "UTF-16LE") }
        if head.starts(with: [0xFE, 0xFF]) { return try rest(after: 2, from: "UTF-16BE") }
        // A header begins in ASCII, so UTF-16 shows even without a mark.
        switch head.map({ $0 == 0 }) {
        case [false, true, false, true]: return try rest(after: 0, from: "UTF-16LE")
        case [true, false, true, false]: return try rest(after: 0, from: "UTF-16BE")
        default: return try rest(after: 0, from: encoding)
        }
    }

    package static func isKnown(encoding: String) -> Bool {
        (try? Transcoder(PrefixedSource([]), from: encoding)) != nil
    }
}

/// Converts to UTF-8 with the C library's iconv.
private final class Transcoder: ByteSource {
    private let source: any ByteSource
    private let encoding: String
    private let converter: iconv_t
    private let input: RawStorage = RawStorage(byteCount: 1 << 14)
    /// No byte of input becomes more than four characters of three bytes.
    private let output: RawStorage = RawStorage(byteCount: 12 << 14)
    private var leftoverCount: Int = 0
    private var convertedCount: Int = 0
    private var unread: Range<Int> = 0..<0

    init(_ source: any ByteSource, from encoding: String) throws {
        // What is labelled Shift_JIS is nearly always Microsoft's superset, which also leaves `\` and `~` alone.
        let name = ["shift_jis", "shift-jis", "sjis"].contains(encoding.lowercased()) ? "CP932" : encoding
        // A suffix such as //IGNORE would drop text without a word.
        guard !name.isEmpty, !name.contains("/"), let converter = iconv_open("UTF-8", name),
            Int(bitPattern: converter) != -1
        else { throw CSVError.unknownEncoding(encoding) }
        self.source = source
        self.encoding = encoding
        self.converter = converter
    }

    deinit {
        iconv_close(converter)
    }

    func read(into buffer: UnsafeMutableRawBufferPointer) throws -> Int {
        while unread.isEmpty {
            guard try convertMore() else { return 0 }
        }
        let part = unread.prefix(buffer.count)
        buffer.copyMemory(from: UnsafeRawBufferPointer(rebasing: output.bytes[part]))
        unread = part.upperBound..<unread.upperBound
        return part.count
    }

    private func convertMore() throws -> Bool {
        let count = try source.read(into: UnsafeMutableRawBufferPointer(rebasing: input.bytes[leftoverCount...]))
        let available = leftoverCount + count
        var from: UnsafeMutablePointer<CChar>? = input.start.assumingMemoryBound(to: CChar.self)
        var to: UnsafeMutablePointer<CChar>? = output.start.assumingMemoryBound(to: CChar.self)
        var room = output.byteCount
        leftoverCount = available
        // At the end, a call without input flushes a letter that was held back in case an accent followed.
        let result =
            available == 0
            ? iconv(converter, nil, nil, &to, &room) : iconv(converter, &from, &leftoverCount, &to, &room)
        let endsInsideCharacter = errno == EINVAL
        convertedCount += available - leftoverCount
        guard result != -1 || (endsInsideCharacter && count > 0) else {
            throw CSVError.invalidText(encoding: encoding, byteOffset: convertedCount)
        }
        input.start.copyMemory(from: input.start + available - leftoverCount, byteCount: leftoverCount)
        unread = 0..<output.byteCount - room
        return available > 0 || !unread.isEmpty
    }
}
