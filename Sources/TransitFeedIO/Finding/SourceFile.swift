import TransitCSV
import TransitModel
import TransitSystem

/// A file in a zip or a folder.
package struct SourceFile {
    private enum Location {
        case disk(String)
        case zip(ZipArchive, ZipArchive.Entry)
    }

    /// The folders that lead to it from the top of its zip or folder, then its name.
    let components: [String]
    package let size: Int
    private let location: Location

    init(_ entry: ZipArchive.Entry, in archive: ZipArchive) {
        components = Self.components(of: entry.path)
        size = entry.size
        location = .zip(archive, entry)
    }

    init(path: String, components: [String], size: Int) {
        self.components = components
        self.size = size
        location = .disk(path)
    }

    static func components(of path: String) -> [String] {
        path.utf8.split(separator: UInt8(ascii: "/")).map { String(Substring($0)) }.filter { $0 != "." }
    }

    package var name: String { components.last ?? "" }
    package var path: String { components.joined(separator: "/") }
    var folder: [String] { components.dropLast() }

    var diskPath: String? {
        if case .disk(let path) = location { path } else { nil }
    }

    /// The name in lower case without `.txt` or `.csv`. Nil for any other ending.
    package var tableName: String? {
        let name = name.lowercased()
        return name.hasSuffix(".txt") || name.hasSuffix(".csv") ? String(name.dropLast(4)) : nil
    }

    var isZip: Bool { name.lowercased().hasSuffix(".zip") }

    /// What macOS leaves in zips and folders.
    var isMacOSMetadata: Bool { components.contains("__MACOSX") || name.hasPrefix("._") || name == ".DS_Store" }

    func open() throws -> any ByteSource {
        switch location {
        case .disk(let path): try File(path: path)
        case .zip(let archive, let entry): try archive.open(entry)
        }
    }

    /// From the zip's directory, or by reading a file on disk.
    func crc32(cancellation: Cancellation) throws -> UInt32 {
        if case .zip(_, let entry) = location { return entry.crc32 }
        let zip = try ZipLibrary.functions()
        var crc: UInt = 0
        try open().forEachChunk(cancellation: cancellation) { chunk in
            crc = zip.crc32(crc, chunk.assumingMemoryBound(to: UInt8.self).baseAddress, UInt32(chunk.count))
        }
        return UInt32(truncatingIfNeeded: crc)
    }
}

extension ByteSource {
    package func forEachChunk(cancellation: Cancellation, _ body: (UnsafeRawBufferPointer) throws -> Void) throws {
        let storage = RawStorage(byteCount: 1 << 18)
        while case let count = try read(into: storage.bytes), count > 0 {
            try cancellation.check()
            try body(UnsafeRawBufferPointer(start: storage.start, count: count))
        }
    }
}

/// A pipe, whose writer may keep the reader waiting for ever.
final class PipeSource: ByteSource {
    private let pipe: File
    private let cancellation: Cancellation

    /// `piping` is the example to show where the pipe turns out to be a terminal.
    init(_ pipe: File, piping: Action, cancellation: Cancellation) throws {
        guard isatty(pipe.descriptor) == 0 else {
            throw TransitError(
                .invalidArgument, "\(pipe.path) is a terminal, not a zip",
                advice: "Pipe a zip into it: \(action: piping)")
        }
        self.pipe = pipe
        self.cancellation = cancellation
    }

    func read(into buffer: UnsafeMutableRawBufferPointer) throws -> Int {
        try pipe.waitForInput(cancellation: cancellation)
        return try pipe.read(into: buffer)
    }
}
