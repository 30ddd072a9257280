import TestSupport
import Testing
import TransitSystem

@testable import TransitFeedIO

struct ZipWriterTests {
    @Test(arguments: [true, false])
    func bothDeflatersWriteWhatLibzipReadsBack(prefersISAL: Bool) throws {
        let folder = try TemporaryFolder()
        var generator = SeededGenerator(seed: 1)
        let noise: [UInt8] = (0..<150_000).map { _ in UInt8(truncatingIfNeeded: generator.next() >> 32) }
        let lines = Array((0..<20_000).map { "a line that comes again,\($0 % 50)\n" }.joined().utf8)
        let files: [(name: String, parts: [[UInt8]])] = [
            ("noise", [noise]), ("empty", []), ("řádky.txt", [lines, [], [10], lines]),
        ]
        let writer = ZipWriter(prefersISAL: prefersISAL, cancellation: Cancellation())
        for (name, parts) in files {
            try writer.beginMember(named: name, in: File(creating: folder[name]))
            for part in parts { try part.withUnsafeBytes(writer.write) }
        }
        try writer.finish(at: folder["a.zip"])

        let archive = try ZipArchive(path: folder["a.zip"], name: "a.zip")
        #expect(try archive.entries().map(\.path) == files.map(\.name))
        for (entry, file) in zip(try archive.entries(), files) {
            let isSame = try archive.open(entry, prefersISAL: false).read(upTo: 1 << 21) == Array(file.parts.joined())
            #expect(isSame, "\(file.name)")
        }
        #expect(try folder.read("a.zip").count < noise.count + lines.count / 10)
    }
}
