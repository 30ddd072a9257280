import Foundation
import TestSupport
import Testing

/// Runs the commands of the README and the guides on a terminal of 80 columns, and compares what they print.
///
/// Each page has a folder of its own, with the demo feed as `feed.zip`. It is 08:00 on Monday 11 May 2026 in Berlin,
/// and `https://example.org` is a server with that feed, and with a message that one train is late. The list of
/// feeds is `Fixtures/catalog.csv`, which leads to that server.
@Suite struct GuideTests {
    private static let site = "https://example.org"
    /// These take for granted that the feed has been imported.
    private static let referencePages = ["docs/commands.md", "docs/journeys.md", "docs/places.md"]

    static func pages() throws -> [String] {
        let guides = try FileManager.default.contentsOfDirectory(atPath: "\(Repository.root)/docs/guides")
        return ["README.md", "docs/names.md", "docs/export.md", "docs/fares.md"] + referencePages
            + guides.sorted().map { "docs/guides/\($0)" }
    }

    @Test(arguments: try pages())
    func commandsPrintWhatThePageShows(page: String) throws {
        let guide = Guide(try String(contentsOfFile: "\(Repository.root)/\(page)", encoding: .utf8))
        let shell = try Shell()
        let feed = try TestZip.pack(folder: Repository.fixture("demo"))
        let lateTrain = Proto.update(.trip("u1-east", date: "20260511", start: "08:00:00"), delay: 180)
        let updates = Proto.snapshot(at: 1_778_479_200, [lateTrain]).bytes
        let server = try TestServer { TestServer.Reply(body: $0.path.contains(".zip") ? feed : updates) }
        try shell.folder.write("feed.zip", feed)
        let catalog = try shell.configuration.write("catalog.csv", TestCatalog.bytes(on: server))
        try FileManager.default.createSymbolicLink(
            atPath: shell.folder["Fixtures"], withDestinationPath: Repository.fixture(""))
        for (name, text) in guide.files { try shell.folder.write(name, text.utf8) }
        if Self.referencePages.contains(page) { try shell.transit("import", "feed.zip").expectSuccess() }

        #expect(!guide.steps.isEmpty)
        for step in guide.steps {
            try shell.folder.write(".step", step.command.replacing(Self.site, with: server.url("")).utf8)
            let outcome = try shell.onTerminal(
                "faketime -m --exclude-monotonic -f '2026-05-11 08:00:00' bash -o pipefail .step </dev/null",
                environment: [
                    "HOME": shell.folder.path, "TZ": "Europe/Berlin", "NO_COLOR": "1", "TRANSIT_CATALOG": catalog,
                ])
            let screen = Self.screen(after: outcome.plainOutput).replacing(server.url(""), with: Self.site)
            #expect(try step.shows(screen), "\(page):\n$ \(step.command)\n\(screen)")
            #expect(
                (outcome.status != 0) == screen.contains(/error:|"advice":/),
                "\(step.command): status \(outcome.status)")
        }
    }

    /// A progress bar is written over, so only the end of each line stays.
    private static func screen(after output: String) -> String {
        output.components(separatedBy: "\n").map { line in
            (line.components(separatedBy: "\r").last ?? "").replacing(/\s+$/, with: "")
        }.joined(separator: "\n")
    }
}

/// What a page tells its reader to type and to save.
private struct Guide {
    /// A line of a `console` block that starts with `$`, and the lines under it.
    struct Step {
        let command: String
        let output: String

        /// `...` stands for any text.
        func shows(_ screen: String) throws -> Bool {
            let parts = output.trimmingCharacters(in: .newlines).components(separatedBy: "...")
            let pattern = parts.map(NSRegularExpression.escapedPattern).joined(separator: "(?s:.*)")
            return try Regex(pattern).wholeMatch(in: screen.trimmingCharacters(in: .newlines)) != nil
        }
    }

    let steps: [Step]
    /// By name, the blocks that start with a comment such as `# board.py`.
    let files: [(name: String, text: String)]

    init(_ page: String) {
        steps = page.matches(of: /(?s)```console\n(.*?)```/).flatMap { block in
            // A command goes on after a backslash.
            block.1.matches(of: /(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)/).map {
                Step(command: String($0.1), output: String($0.2))
            }
        }
        files = page.matches(of: /(?s)```[a-z]+\n(# ([\w-]+\.\w+)\n.*?)```/).map { (String($0.2), String($0.1)) }
    }
}
