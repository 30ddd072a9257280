import CTransitZip
import TransitModel
import TransitSystem

/// Packs files into a zip, which takes the place of the file at its path.
enum ZipWriter {
    /// On stop times, zlib's usual level of 6 takes five times as long, and saves a fifth.
    private static let compressionLevel: UInt32 = 2

    static func write(_ files: [(name: String, path: String)], to path: String, cancellation: Cancellation)
        throws
    {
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
        for file in files {
            guard let source = zip.zip_source_file(archive, file.path, 0, -1) else { throw failure() }
            let index = zip.zip_file_add(archive, file.name, source, zip_flags_t(ZIP_FL_ENC_UTF_8))
            if index < 0 { zip.zip_source_free(source) }
            guard index >= 0,
                zip.zip_set_file_compression(archive, UInt64(index), ZIP_CM_DEFLATE, compressionLevel) == 0
            else { throw failure() }
        }
        let isCancelled: zip_cancel_callback = { _, state in
            guard let state else { return 0 }
            return Unmanaged<Cancellation>.fromOpaque(state).takeUnretainedValue().isCancelled ? 1 : 0
        }
        _ = zip.zip_register_cancel_callback_with_state(
            archive, isCancelled, nil, Unmanaged.passUnretained(cancellation).toOpaque())
        guard withExtendedLifetime(cancellation, { zip.zip_close(archive) }) == 0 else { throw failure() }
    }
}
