import Foundation

/// Makes zips with Info-ZIP's `zip`, and damages them.
package enum TestZip {
    /// A number in an entry's record of the central directory.
    package enum Field {
        case method, crc, size
    }

    /// `script` writes a zip of the current folder to the path `$1`.
    package static func pack(folder: String, script: String = #"zip -qr "$1" ."#) throws -> [UInt8] {
        let output = try TemporaryFolder()
        let process = Process()
        process.executableURL = URL(fileURLWithPath: "/bin/sh")
        process.arguments = ["-c", #"cd "$0" && \#(script)"#, folder, output["out.zip"]]
        try process.run()
        process.waitUntilExit()
        return try output.read("out.zip")
    }

    package static func pack(_ files: [String: [UInt8]], script: String = #"zip -qr "$1" ."#) throws -> [UInt8] {
        let folder = try TemporaryFolder()
        for (name, content) in files { try folder.write(name, content) }
        return try withExtendedLifetime(folder) { try pack(folder: folder.path, script: script) }
    }

    package static func patch(_ zip: inout [UInt8], entry: String, _ field: Field, _ change: (UInt32) -> UInt32) {
        let offset = [Field.method: 10, .crc: 16, .size: 24][field, default: 0]
        for record in zip.indices
        where zip[record...].starts(with: [0x50, 0x4B, 1, 2]) && zip[(record + 46)...].starts(with: entry.utf8) {
            zip.withUnsafeMutableBytes {
                let old = $0.loadUnaligned(fromByteOffset: record + offset, as: UInt32.self)
                $0.storeBytes(of: change(old), toByteOffset: record + offset, as: UInt32.self)
            }
        }
    }
}
