import Foundation
import TestSupport
import Testing
import TransitModel
import TransitStore

@Suite struct DocumentationTests {
    let pages: [String: String]

    init() throws {
        let folder = "\(Repository.root)/docs"
        pages = try FileManager.default.subpathsOfDirectory(atPath: folder).filter { $0.hasSuffix(".md") }.reduce(
            into: [:]) {
                $0[$1] = try String(contentsOfFile: "\(folder)/\($1)", encoding: .utf8)
            }
    }

    /// The pages that show a command being run.
    private func text(about command: String) -> String {
        pages.values.filter { page in page.matches(of: /transit ([a-z-]+)/).contains { $0.1 == command } }.joined()
    }

    @Test func everyCommandAndOptionIsDocumented() throws {
        let shell = try Shell()
        let commands = try shell.transit("--help").lines.compactMap { $0.prefixMatch(of: /\s\s([a-z-]+)  +[A-Z]/)?.1 }
        #expect(commands.count > 20)
        let shared = try #require(pages["commands.md"]?.split(separator: "\n## ").first { $0.hasPrefix("Shared") })
        for command in commands.map(String.init) {
            let help = try shell.transit(command, "--help").expectSuccess()
            let documented = Set((text(about: command) + shared).matches(of: /--[a-z-]+/).map(\.0))
            let options = help.lines.compactMap { $0.prefixMatch(of: /\s+(--[a-z-]+)/)?.1 }
            #expect(!text(about: command).isEmpty, "\(command) is in no page")
            #expect(help.output.contains("Examples:") && options.contains("--help"), "\(command)")
            #expect(options.filter { !documented.contains($0) } == [], "\(command)")
        }
    }

    @Test(arguments: [
        "import DEMO", "export out", "compact", "feeds", "stops-near 52.5 13.42 --served-within 1h", "save home west",
        "departures --stop west", "routes --with-stops", "trip f9-out", "schema", "plan --from west --to pier",
        "reach --from west --within 1h",
    ])
    func everyFieldIsDocumented(line: String) throws {
        let words = line.split(separator: " ").map { $0 == "DEMO" ? Repository.fixture("demo") : String($0) }
        let header = try #require(Shell(fixture: "demo").transit(words + ["--format", "csv"]).lines.first)
        let page = text(about: words[0]) + (pages["commands.md"] ?? "")
        #expect(header.split(separator: ",").filter { !$0.hasSuffix("_at_unix") && !page.contains("`\($0)`") } == [])
    }

    @Test(arguments: NoticeKind.allCases.map(\.rawValue))
    func everyNoticeIsDocumented(code: String) {
        #expect(pages["input.md"]?.contains("`\(code)`") == true)
    }

    @Test func linksLeadSomewhere() throws {
        let others = try ["README.md", "CONTRIBUTING.md"].map {
            ("", try String(contentsOfFile: "\(Repository.root)/\($0)", encoding: .utf8))
        }
        for (folder, page) in pages.map({ (("docs/" + $0 as NSString).deletingLastPathComponent, $1) }) + others {
            for link in page.matches(of: /\]\(([^):#]+)[)#]/).map(\.1) {
                #expect(FileManager.default.fileExists(atPath: "\(Repository.root)/\(folder)/\(link)"), "\(link)")
            }
        }
    }

    /// SQL runs in the stock shell.
    @Test func theRecipesGiveTheirAnswers() throws {
        let shell = try Shell(fixture: "namesakes")
        let page = try #require(pages["database.md"])
        let recipes = page.matches(of: /(?s)```(sql|sh)\n(.*?)```\n```text\n(.*?)\n```/)
        #expect(recipes.count == page.matches(of: /```(sql|sh)\n/).count && !recipes.isEmpty)
        for recipe in recipes {
            try shell.folder.write("recipe", recipe.2.utf8)
            let command = recipe.1 == "sql" ? "sqlite3 transit.db <recipe" : ". ./recipe"
            #expect(try shell.script(command).expectSuccess().lines.joined(separator: "\n") == recipe.3)
        }
    }
}
