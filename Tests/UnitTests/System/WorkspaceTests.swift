import TestSupport
import Testing
import TransitSystem

struct WorkspaceTests {
    @Test func eachHasAFolderOfItsOwnThatGoesWithIt() throws {
        let folder = try TemporaryFolder()
        let first = Workspace(beside: folder["transit.db"])
        let second = Workspace(like: first)
        #expect(try first.folder() != second.folder() && folder.names.count == 2)
        #expect(try Workspace.isWorkspace(second.folder()))
        #expect(!Workspace.isWorkspace(folder["transit.db"]) && !Workspace.isWorkspace("."))
        first.remove()
        second.remove()
        #expect(folder.names == [])
    }
}
