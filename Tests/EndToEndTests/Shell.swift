import Foundation
import TestSupport
import Testing

/// Runs the binary that ships, in a folder of its own and in a time zone that no fixture has.
/// `$TRANSIT_BINARY` names another binary, such as a debug build.
final class Shell: Sendable {
    static let binary =
        ProcessInfo.processInfo.environment["TRANSIT_BINARY"] ?? "\(Repository.root)/.build/release/transit"

    let folder: TemporaryFolder
    /// This user's own, where keys go.
    let configuration: TemporaryFolder

    init() throws {
        try #require(FileManager.default.isExecutableFile(atPath: Self.binary), "run scripts/build first")
        (folder, configuration) = try (TemporaryFolder(), TemporaryFolder())
    }

    /// With a feed from the folder `Fixtures` in `./transit.db`.
    convenience init(fixture: String) throws {
        try self.init()
        try transit("import", Repository.fixture(fixture)).expectSuccess()
    }

    convenience init(_ feed: TestFeed) throws {
        try self.init()
        try transit("import", feed.write(in: folder, as: "feed")).expectSuccess()
    }

    @discardableResult
    func transit(_ arguments: String..., environment: [String: String] = [:]) throws -> Outcome {
        try transit(arguments, environment: environment)
    }

    @discardableResult
    func transit(_ arguments: [String], environment: [String: String] = [:]) throws -> Outcome {
        try start(arguments, environment: environment).wait()
    }

    /// Runs a command line in which `transit` is the binary.
    @discardableResult
    func script(_ text: String, environment: [String: String] = [:]) throws -> Outcome {
        try start(program: "/bin/bash", ["-o", "pipefail", "-c", text], environment: environment).wait()
    }

    /// Runs the binary on a pseudo-terminal, which then has both of its streams.
    func onTerminal(_ line: String, columns: Int = 80, environment: [String: String] = [:]) throws -> Outcome {
        try start(onTerminal: line, columns: columns, environment: environment).wait()
    }

    func start(onTerminal line: String, columns: Int = 80, environment: [String: String] = [:]) throws -> Job {
        try start(
            program: "/usr/bin/script", ["-qefc", "stty cols \(columns) rows 24 -onlcr; \(line)", "/dev/null"],
            environment: ["TERM": "xterm-256color", "SHELL": "/bin/bash"].merging(environment) { $1 })
    }

    func start(program: String = binary, _ arguments: [String], environment: [String: String] = [:]) throws -> Job {
        let path = URL(fileURLWithPath: Self.binary).deletingLastPathComponent().path + ":/usr/local/bin:/usr/bin:/bin"
        let plain = [
            "PATH": path, "TZ": "Pacific/Chatham", "LANG": "C.UTF-8", "XDG_CONFIG_HOME": configuration.path,
            // No test may reach for the public list of feeds.
            "XDG_CACHE_HOME": configuration["cache"], "TRANSIT_CATALOG": TestCatalog.path,
        ]
        return try Job(program, arguments, in: folder, environment: plain.merging(environment) { $1 })
    }
}
