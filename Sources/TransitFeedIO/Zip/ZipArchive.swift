import CTransitZip
import Dispatch
import TransitCSV
import TransitModel
import TransitSystem

/// A zip file that is open for reading.
final class ZipArchive {
    struct Entry {
        let index: UInt64
        let path: String
        let size: Int
        let crc32: UInt32
        let method: UInt16
        let isEncrypted: Bool
    }

    /// What messages call the archive.
    let name: String
    let zip: transit_zip_functions
    private let handle: OpaquePointer
    /// An archive's entries share one file position, and are read from two threads.
    private let lock: DispatchSemaphore = DispatchSemaphore(value: 1)

    init(path: String, name: String) throws {
        self.name = name
        zip = try ZipLibrary.functions()
        let head = try File(path: path).read(upTo: 512)
        var code: Int32 = 0
        guard !head.isEmpty, let handle = zip.zip_open(path, ZIP_RDONLY, &code) else {
            throw Self.refusal(of: name, beginningWith: head)
        }
        self.handle = handle
    }

    deinit {
        zip.zip_discard(handle)
    }

    /// The files, without the folders.
    func entries() throws -> [Entry] {
        let count = zip.zip_get_num_entries(handle, 0)
        guard count <= FeedLimits.zipEntries else {
            throw TransitError.pastLimit(
                "\(name) has \(count) entries", limit: "\(FeedLimits.zipEntries)",
                advice: "Zip only the feed's files.")
        }
        return try (0..<UInt64(clamping: count)).compactMap { index in
            var status = zip_stat_t()
            guard zip.zip_stat_index(handle, index, 0, &status) == 0, let name = status.name else {
                throw damage(ZipLibrary.text(zip.zip_strerror(handle)))
            }
            // Some Windows tools write backslashes.
            let path = String(cString: name).utf8.map { $0 == UInt8(ascii: "\\") ? UInt8(ascii: "/") : $0 }
            guard path.last != UInt8(ascii: "/") else { return nil }
            return Entry(
                index: index, path: String(decoding: path, as: UTF8.self), size: Int(clamping: status.size),
                crc32: status.crc, method: status.comp_method, isEncrypted: status.encryption_method != ZIP_EM_NONE)
        }
    }

    /// The entry's unpacked bytes. Their length and CRC are checked by the time that they end.
    func open(_ entry: Entry, prefersISAL: Bool = true) throws -> any ByteSource {
        guard !entry.isEncrypted else {
            throw TransitError(
                .invalidInput, "\(entry.path) in \(name) is encrypted",
                advice: "Unzip it with its password, and use the folder.")
        }
        // From 1.10 on, libzip gives no packed bytes for an empty entry, which to ISA-L is a stream cut short.
        let usesISAL = prefersISAL && entry.method == ZIP_CM_DEFLATE && entry.size > 0
        let inflater = usesISAL ? SharedLibrary.isal.open().flatMap(transit_inflater_create) : nil
        let flags = inflater == nil ? 0 : zip_flags_t(ZIP_FL_COMPRESSED)
        guard let file = exclusively({ zip.zip_fopen_index(handle, entry.index, flags) }) else {
            free(UnsafeMutableRawPointer(inflater))
            let reason = entry.method == ZIP_CM_DEFLATE64 ? "Deflate64" : ZipLibrary.text(zip.zip_strerror(handle))
            throw TransitError(
                .invalidInput, "\(entry.path) in \(name) is packed in a way that cannot be read (\(reason))",
                advice: "Unpack it with unzip or 7-Zip, and use the folder.")
        }
        return ZipEntrySource(entry, in: self, file: file, inflater: inflater)
    }

    func exclusively<Value>(_ body: () -> Value) -> Value {
        lock.wait()
        defer { lock.signal() }
        return body()
    }

    func damage(_ reason: String) -> TransitError {
        TransitError(.invalidInput, "\(name) is damaged: \(reason)", advice: "Download it again.")
    }

    private static func refusal(of name: String, beginningWith head: [UInt8]) -> TransitError {
        guard !head.starts(with: "PK".utf8) else {
            return TransitError(
                .invalidInput, "\(name) is cut short or damaged: it begins like a zip, but has no readable directory",
                advice: "Download it again.")
        }
        let first = head.first { $0 > UInt8(ascii: " ") && $0 < 0x80 }
        let (likeness, advice): (String, String) =
            if head.isEmpty {
                ("it is empty", "Download it again.")
            } else if head.starts(with: [0x1F, 0x8B]) {
                ("it looks like a gzip file", "Unpack it, and use the folder.")
            } else if head.starts(with: "SQLite format".utf8) {
                (
                    "it looks like a SQLite database",
                    "Name a database with \(setting: .databasePath, placeholder: "PATH"), "
                        + "and a feed \(action: .nameFeedSource)."
                )
            } else if first == UInt8(ascii: "<") || first == UInt8(ascii: "{") {
                ("it looks like an HTML, XML or JSON page", "Check the address that it came from, and any API key.")
            } else {
                (
                    head.contains(0) ? "it is other binary data" : "it looks like text",
                    "Give a GTFS zip, or a feed's folder."
                )
            }
        return TransitError(.invalidInput, "\(name) is not a zip: \(likeness)", advice: advice)
    }
}

/// libzip, which is loaded when it is first needed.
enum ZipLibrary {
    private static let loaded: transit_zip_functions? = {
        guard let library = SharedLibrary.zip.open() else { return nil }
        var functions = transit_zip_functions()
        return transit_zip_load(library, &functions) ? functions : nil
    }()

    static func text(_ message: UnsafePointer<CChar>?) -> String {
        message.map(String.init(cString:)) ?? "unknown error"
    }

    static func functions() throws -> transit_zip_functions {
        guard let loaded else {
            throw TransitError(
                .inputOutput, "libzip is not installed",
                advice: "Install it; on Debian and Ubuntu: apt-get install libzip-dev")
        }
        return loaded
    }
}
