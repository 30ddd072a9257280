import TestSupport
import Testing
import TransitKit
import TransitSystem

@Suite struct OverwritingTests {
    let test: TestDatabase

    /// The folder `out` holds a feed with shapes, and the database one without.
    init() throws {
        test = try TestDatabase(.twoAgencies)
        try test.database.export(to: test.folder["out"])
        try test.database.removeFeed(named: "default")
        try test.add(TestFeed())
    }

    private func status(of name: String) -> stat {
        var status = stat()
        #expect(stat(test.folder[name], &status) == 0)
        return status
    }

    @Test(arguments: ["out.zip", "out.gpkg", "out", "out/stops.txt"])
    func permissionsAreKept(name: String) throws {
        let path = test.folder[name == "out/stops.txt" ? "out" : name]
        try test.database.export(to: path, force: true)
        #expect(chmod(test.folder[name], 0o750) == 0)
        try test.database.export(to: path, force: true)
        #expect(status(of: name).st_mode & 0o777 == 0o750)
    }

    @Test func theFolderAndItsOtherFilesStay() throws {
        let mine = ["out/shapes.txt.old", "out/notes/plan.md", "out/.hidden"]
        for name in mine { try test.folder.write(name, name.utf8) }
        let (shapes, folder) = (try test.folder.read("out/shapes.txt"), status(of: "out").st_ino)
        let summary = try test.database.export(to: test.folder["out"], force: true)
        for name in mine { #expect(try test.folder.read(name) == Array(name.utf8) && status(of: name).st_nlink == 1) }
        #expect(try test.folder.read("out/shapes.txt.old.2") == shapes && status(of: "out").st_ino == folder)
        #expect(summary.warnings.contains("shapes.txt is not part of this feed, and is now shapes.txt.old.2"))
        #expect(test.folder.names == ["out", "transit.db"])
    }

    @Test func aFailureLeavesTheOldFeed() throws {
        #expect(unlink(test.folder["out/stops.txt"]) == 0)
        try test.folder.write("out/stops.txt/mine", [1])
        let (names, agency) = (try FileSystem.names(in: test.folder["out"]), try test.folder.read("out/agency.txt"))
        try test.expectRefusal("stops.txt") { try test.database.export(to: test.folder["out"], force: true) }
        #expect(try FileSystem.names(in: test.folder["out"]) == names && test.folder.read("out/agency.txt") == agency)
    }

    @Test func clearingALeftoverSparesTheLastCopyOfAFile() throws {
        let leftover = "out.transit-tmp-abcdef"
        for name in ["1", "whole/stops.txt", "second-names/notes/only.md"] {
            try test.folder.write("\(leftover)/\(name)", [1])
        }
        #expect(FileSystem.link(test.folder["\(leftover)/1"], to: test.folder["\(leftover)/second-names/stops.txt"]))
        try test.database.export(to: test.folder["out"], force: true)
        #expect(try FileSystem.names(in: test.folder[leftover]) == ["second-names"])
        #expect(try FileSystem.names(in: test.folder["\(leftover)/second-names"]) == ["notes"])
        #expect(try test.folder.read("\(leftover)/second-names/notes/only.md") == [1])
    }
}
