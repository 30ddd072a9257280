import Foundation
import TestSupport
import Testing
import TransitKit

struct MessageWordingTests {
    private struct Prefixing: Vocabulary {
        let prefix: String

        func text(for setting: Setting, placeholder: String?) -> String { prefix + setting.rawValue }
        func text(for setting: Setting, value: String) -> String { "\(prefix)\(setting.rawValue)=\(value)" }
        func text(for action: Action) -> String { "\(prefix)\(action)" }
    }

    @Test func requestsAtOnceAreEachAnsweredInTheirOwnVocabulary() async throws {
        let feeds = try TestDatabase(TestFeed())
        try await withThrowingDiscardingTaskGroup { [database = feeds.database] group in
            for prefix in (0..<20).map({ "\($0):" }) {
                group.addTask {
                    let audience = Audience(vocabulary: Prefixing(prefix: prefix))
                    let hint = try await withAudience(audience) { try await database.realtimeSources().hint }
                    #expect(hint?.hasSuffix("try: \(prefix)rememberRealtimeSource") == true)
                }
            }
        }
    }

    /// `diff` imports its files on threads of their own.
    @Test func theVocabularyReachesTheThreadsThatACallStarts() throws {
        let feeds = try TestDatabase()
        let error = #expect(throws: TransitError.self) {
            try withAudience(Audience(vocabulary: Prefixing(prefix: "?"))) {
                try feeds.database.diff(DiffQuery(from: .file("ftp://old"), to: .file("ftp://new")))
            }
        }
        #expect(error?.advice.last?.hasSuffix("?importPipedDownload") == true)
    }

    /// Reads the source, since no set of calls would reach every message.
    @Test func onlyTheToolNamesOptionsAndCommands() throws {
        let sources = "\(Repository.root)/Sources"
        let files = try FileManager.default.subpathsOfDirectory(atPath: sources).filter { $0.hasSuffix(".swift") }
        let commands = try files.filter { $0.hasPrefix("TransitCLI/Commands/") }.compactMap { file in
            try String(contentsOfFile: "\(sources)/\(file)", encoding: .utf8)
                .firstMatch(of: /let name: String = "([a-z-]+)"/).map { String($0.1) }
        }
        let tool = ["TransitCLI/", "TransitServer/", "TransitConsole/", "TransitLayouts/", "TransitRendering/"]
        let library = files.filter { file in file.hasPrefix("Transit") && !tool.contains { file.hasPrefix($0) } }
        #expect(commands.contains("departures") && library.count > 100)

        let commandLineText = try Regex(#"--[a-z\\]|\btransit (\#(commands.joined(separator: "|"))|\.\.\.|\\\()"#)
        for file in library {
            let lines = try String(contentsOfFile: "\(sources)/\(file)", encoding: .utf8).split(separator: "\n")
            let code = lines.filter { !$0.drop { $0 == " " }.hasPrefix("//") }
            let suspects = code.filter { $0.utf8.contains(UInt8(ascii: "-")) || $0.contains("transit ") }
            #expect(suspects.filter { $0.contains(commandLineText) } == [], "\(file)")
        }
    }

    @Test func errorsAndHintsNamePropertiesAndCalls() throws {
        let feeds = try TestDatabase()
        let missing = #expect(throws: TransitError.self) { try feeds.database.stops() }
        #expect(missing?.advice == ["Import a feed first: `importFeed(from:)`"])

        try feeds.add(TestFeed())
        let tooLong = #expect(throws: TransitError.self) {
            try feeds.database.stops(
                StopQuery(near: Coordinate(latitude: 0, longitude: 0), servedWithin: .seconds(4e7)))
        }
        #expect(tooLong?.message == "`servedWithin` must be from 0 to 366 days")
        #expect(try feeds.database.savedStops().hint == #"no stop is saved; try: `save(stop: stop, as: "home")`"#)
    }
}
