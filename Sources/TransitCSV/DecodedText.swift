import TransitSystem

/// A text as UTF-8. Other encodings are converted by the C library's iconv, and none is ever guessed.
package struct DecodedText {
    /// Where the text was not converted, its reader has yet to check these bytes.
    package let utf8: any ByteSource
    /// Whether a byte order mark or the caller has named the encoding.
    package let isEncodingKnown: Bool

    /// A byte order mark outranks `encoding`, and is dropped.
    package init(_ source: any ByteSource, encoding: String? = nil) throws {
        let head = try source.read(upTo: 3)
        let hasUTF8Mark = head == [0xEF, 0xBB, 0xBF]
        let hasUTF16Mark = head.starts(with: [0xFF, 0xFE]) || head.starts(with: [0xFE, 0xFF])
        let bytes: any ByteSource = hasUTF8Mark ? source : PrefixedSource(head[...], then: source)
        let name = hasUTF8Mark ? "UTF-8" : hasUTF16Mark ? "UTF-16" : encoding
        isEncodingKnown = name != nil
        if let name, !["utf-8", "utf8"].contains(name.lowercased()) {
            utf8 = DecodedSource(bytes, decoder: try TextDecoder(encoding: name))
        } else {
            utf8 = bytes
        }
    }

    package static func canRead(encoding: String) -> Bool {
        (try? TextDecoder(encoding: encoding)) != nil
    }
}

private final class TextDecoder {
    let encoding: String
    private let converter: iconv_t

    init(encoding: String) throws {
        // What is labelled Shift_JIS is nearly always Microsoft's superset, which also leaves `\` and `~` alone.
        let name = ["shift_jis", "shift-jis", "sjis"].contains(encoding.lowercased()) ? "CP932" : encoding
        // A suffix such as //IGNORE would drop text without a word.
        guard !name.isEmpty, !name.contains("/"), let converter = iconv_open("UTF-8", name),
            Int(bitPattern: converter) != -1
        else { throw CSVError.unknownEncoding(encoding) }
        self.encoding = encoding
        self.converter = converter
    }

    deinit {
        iconv_close(converter)
    }

    /// Takes bytes off the front of `input`, up to the first that begin no whole character, and returns their text.
    /// An empty `input` gives the last letter, where that was held back in case an accent followed.
    func decode(_ input: inout ArraySlice<UInt8>) -> [UInt8] {
        var unreadCount = input.count
        // No byte becomes more than four characters of three bytes.
        let text = [UInt8](unsafeUninitializedCapacity: 12 * (input.count + 1)) { output, count in
            var to = UnsafeMutableRawPointer(output.baseAddress)?.assumingMemoryBound(to: CChar.self)
            var room = output.count
            input.withUnsafeMutableBytes { bytes in
                var from = bytes.isEmpty ? nil : bytes.baseAddress?.assumingMemoryBound(to: CChar.self)
                iconv(converter, &from, &unreadCount, &to, &room)
            }
            count = output.count - room
        }
        input = input.suffix(unreadCount)
        return text
    }
}

private final class DecodedSource: ByteSource {
    private static let chunkBytes: Int = 1 << 14

    private let source: any ByteSource
    private let decoder: TextDecoder
    private var undecoded: ArraySlice<UInt8> = []
    private var byteCount: Int = 0
    private var text: PrefixedSource = PrefixedSource([])

    init(_ source: any ByteSource, decoder: TextDecoder) {
        self.source = source
        self.decoder = decoder
    }

    func read(into buffer: UnsafeMutableRawBufferPointer) throws -> Int {
        while true {
            let count = try text.read(into: buffer)
            if count > 0 { return count }
            let chunk = try source.read(upTo: Self.chunkBytes)
            byteCount += chunk.count
            undecoded = ArraySlice(Array(undecoded) + chunk)
            let decoded = decoder.decode(&undecoded)
            // A character may straddle two chunks, but what a whole further chunk does not complete is none.
            guard undecoded.count <= chunk.count else {
                throw CSVError.invalidText(encoding: decoder.encoding, byteOffset: byteCount - undecoded.count)
            }
            if chunk.isEmpty, decoded.isEmpty { return 0 }
            text = PrefixedSource(decoded[...])
        }
    }
}
