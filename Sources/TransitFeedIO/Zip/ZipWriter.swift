import CTransitZip
import TransitModel
import TransitSystem

/// Gathers files one after another, and then packs them into a zip.
///
/// Where ISA-L is installed, a second thread deflates each file while it is written, and libzip only copies the result.
/// Otherwise libzip deflates them all at the end.
final class ZipWriter {
    /// On stop times, zlib's usual level of 6 takes five times as long, and saves a fifth.
    private static let zlibLevel: UInt32 = 2
    /// An empty block that is marked as the last.
    private static let endOfDeflate: [UInt8] = [3, 0]

    private let usesISAL: Bool
    private let cancellation: Cancellation
    private var members: [ZipMember] = []
    /// That of the last member, until it is whole.
    private var file: File?
    /// Gives the CRC of all that the last member has had.
    private var deflation: BackgroundJob<UInt32>?

    init(prefersISAL: Bool = true, cancellation: Cancellation) {
        // A build without ISA-L's headers cannot use it even where it is installed.
        usesISAL = prefersISAL && (try? Self.deflate([0], after: 0)) != nil
        self.cancellation = cancellation
    }

    deinit {
        deflation?.end()
    }

    /// Ends the last member. `file` is empty, and holds the new one until `finish`.
    func beginMember(named name: String, in file: File) throws {
        try endMember()
        members.append(ZipMember(name: name, path: file.path))
        self.file = file
    }

    /// Adds to the last member.
    func write(_ bytes: UnsafeRawBufferPointer) throws {
        guard let file, let member = members.last, !bytes.isEmpty else { return }
        member.size += bytes.count
        guard usesISAL else { return try file.write(bytes) }
        let (copy, crc32) = (Array(bytes), try deflation?.value(meanwhile: cancellation.check))
        deflation = BackgroundJob { _ in
            let deflated = try Self.deflate(copy, after: crc32 ?? 0)
            try file.write(deflated.bytes)
            return deflated.crc32
        }
    }

    /// The zip takes the place of the file at `path`.
    func finish(at path: String) throws {
        try endMember()
        let zip = try ZipLibrary.functions()
        var code: Int32 = 0
        guard let archive = zip.zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, &code) else {
            throw SystemError("create \(path)")
        }
        func failure() -> any Error {
            defer { zip.zip_discard(archive) }
            guard !cancellation.isCancelled else { return CancellationError() }
            return TransitError(
                .inputOutput, "cannot write the zip: \(ZipLibrary.text(zip.zip_strerror(archive)))",
                advice: "Check the free space.")
        }
        let answer: zip_source_callback = { state, data, count, command in
            guard let state else { return -1 }
            let member = Unmanaged<ZipMember>.fromOpaque(state).takeUnretainedValue()
            return Int64(member.answer(command, in: UnsafeMutableRawBufferPointer(start: data, count: Int(count))))
        }
        for member in members {
            guard let source = zip.zip_source_function(archive, answer, Unmanaged.passUnretained(member).toOpaque())
            else { throw failure() }
            let index = zip.zip_file_add(archive, member.name, source, zip_flags_t(ZIP_FL_ENC_UTF_8))
            if index < 0 { zip.zip_source_free(source) }
            guard index >= 0, zip.zip_set_file_compression(archive, UInt64(index), ZIP_CM_DEFLATE, Self.zlibLevel) == 0
            else { throw failure() }
        }
        let isCancelled: zip_cancel_callback = { _, state in
            guard let state else { return 0 }
            return Unmanaged<Cancellation>.fromOpaque(state).takeUnretainedValue().isCancelled ? 1 : 0
        }
        _ = zip.zip_register_cancel_callback_with_state(
            archive, isCancelled, nil, Unmanaged.passUnretained(cancellation).toOpaque())
        try withExtendedLifetime(self) { if zip.zip_close(archive) != 0 { throw failure() } }
    }

    private func endMember() throws {
        if let crc32 = try deflation?.value(meanwhile: cancellation.check) {
            try file?.write(Self.endOfDeflate)
            members.last?.crc32 = crc32
        }
        (file, deflation) = (nil, nil)
    }

    private static func deflate(_ input: [UInt8], after earlierCRC: UInt32) throws -> (bytes: [UInt8], crc32: UInt32) {
        var crc32 = earlierCRC
        // What does not shrink is stored, with a few bytes of header for each 64 KiB.
        let room = input.count + input.count / 1000 + 1000
        let bytes = [UInt8](unsafeUninitializedCapacity: room) { output, count in
            guard let library = SharedLibrary.isal.open() else { return }
            count = transit_deflate(library, input, UInt32(input.count), output.baseAddress, UInt32(room), &crc32)
        }
        guard !bytes.isEmpty else { throw TransitError(.inputOutput, "cannot write the zip: ISA-L has failed") }
        return (bytes, crc32)
    }
}

/// A file on its way into a zip, as libzip reads it.
private final class ZipMember {
    let name: String
    /// Before deflating.
    var size: Int = 0
    /// Nil unless the file at `path` is deflated already.
    var crc32: UInt32?
    private let path: String
    /// Open only while it is read, since a feed may have more files than a process may open.
    private var file: File?
    private var errorCode: Int32 = 0

    init(name: String, path: String) {
        self.name = name
        self.path = path
    }

    /// As in https://libzip.org/documentation/zip_source_function.html, where -1 is a failure or an unknown command.
    func answer(_ command: zip_source_cmd_t, in buffer: UnsafeMutableRawBufferPointer) -> Int {
        do {
            switch command {
            case ZIP_SOURCE_OPEN: file = try File(path: path)
            case ZIP_SOURCE_READ: return try file?.read(into: buffer) ?? -1
            case ZIP_SOURCE_CLOSE, ZIP_SOURCE_FREE: file = nil
            case ZIP_SOURCE_STAT:
                describe(in: &buffer.assumingMemoryBound(to: zip_stat_t.self)[0])
                return MemoryLayout<zip_stat_t>.size
            case ZIP_SOURCE_ERROR:
                buffer.storeBytes(of: (ZIP_ER_READ, errorCode), as: (Int32, Int32).self)
                return MemoryLayout<(Int32, Int32)>.size
            default: return -1
            }
            return 0
        } catch {
            errorCode = (error as? SystemError)?.code ?? EIO
            return -1
        }
    }

    private func describe(in status: inout zip_stat_t) {
        (status.size, status.valid) = (UInt64(size), UInt64(ZIP_STAT_SIZE))
        guard let crc32, case .file(let packedSize) = FileSystem.item(at: path) else { return }
        (status.crc, status.comp_method, status.comp_size) = (crc32, UInt16(ZIP_CM_DEFLATE), UInt64(packedSize))
        status.valid |= UInt64(ZIP_STAT_CRC | ZIP_STAT_COMP_METHOD | ZIP_STAT_COMP_SIZE)
    }
}
