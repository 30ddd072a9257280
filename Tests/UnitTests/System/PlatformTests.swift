import Foundation
import TestSupport
import Testing
import TransitSystem

struct PlatformTests {
    /// The C shim for vectors has the one other branch, and `CSVReaderTests` runs its portable side.
    @Test func onlyPlatformNamesASystem() throws {
        let sources = "\(Repository.root)/Sources"
        let marks = ["#if ", "import Glibc", "import Darwin", "dlsym(", ".so.", "/proc/", "__x86", "__SSE"]
        let naming = try FileManager.default.subpathsOfDirectory(atPath: sources).filter { file in
            guard file.hasSuffix(".swift") else { return false }
            let bytes = try Data(contentsOf: URL(fileURLWithPath: "\(sources)/\(file)"))
            return marks.contains { bytes.range(of: Data($0.utf8)) != nil }
        }
        #expect(naming == ["TransitSystem/Platform.swift"])
    }

    @Test func librariesAreNamedAsEachSystemNamesThem() {
        #expect(Platform.LibraryNaming.elf.paths(of: "zip", version: 5) == ["libzip.so.5"])
        #expect(
            Platform.LibraryNaming.machO.paths(of: "zip", version: 5).prefix(2) == [
                "libzip.5.dylib", "/opt/homebrew/lib/libzip.5.dylib",
            ])
    }

    @Test func whatAnotherProgramSavesDuringAReplacementStays() throws {
        let folder = try TemporaryFolder()
        for name in ["vital", "notes/old"] { try folder.write("out/\(name)", [1]) }
        let replacement = FolderReplacement(of: folder["out"], cancellation: Cancellation())
        var swaps = 0
        replacement.exchange = { first, second in
            swaps += 1
            if swaps == 2 {
                for name in ["late", "notes/late", "more/late"] { _ = try? folder.write("out/\(name)", [3]) }
            }
            return Platform.exchange(first, second)
        }
        try replacement.addFile(named: "vital").write([2])
        _ = try replacement.commit(vitalName: "vital") { _ in false }

        let names = ["vital", "notes/old", "late", "notes/late", "more/late"]
        #expect(try names.flatMap { try folder.read("out/\($0)") } == [2, 1, 3, 3, 3])
        #expect(folder.names == ["out"])
    }

    @Test func aFolderIsReplacedWhereFoldersCannotBeSwapped() throws {
        let folder = try TemporaryFolder()
        for name in ["vital", "outdated", "mine"] { try folder.write("out/\(name)", [1]) }
        let replacement = FolderReplacement(of: folder["out"], cancellation: Cancellation())
        replacement.exchange = { _, _ in false }
        for name in ["new", "vital"] { try replacement.addFile(named: name).write([2]) }
        _ = try replacement.commit(vitalName: "vital") { $0 == "outdated" }

        let names = try FileSystem.names(in: folder["out"])
        #expect(names == ["mine", "new", "outdated.old", "vital"])
        #expect(try names.flatMap { try folder.read("out/\($0)") } == [1, 2, 1, 2])
        #expect(folder.names == ["out"])
    }
}
