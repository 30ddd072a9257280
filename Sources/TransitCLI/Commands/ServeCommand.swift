import TransitHTTPServer
import TransitKit
import TransitServer
import TransitSystem

enum ServeCommand: Command {
    static let name: String = "serve"

    private static let listen: Option = Option(
        "listen", "HOST:PORT",
        "Where to listen (default: 127.0.0.1:8080); 0.0.0.0 is every network, port 0 any free one")
    private static let allowHost: Option = Option(
        "allow-host", "HOST", "Also answer to this name, as behind a proxy; the URL then has a token",
        occurrence: .repeated)
    private static let allowOrigin: Option = Option(
        "allow-origin", "ORIGIN", "Let this site read replies and frame the page, as in https://example.org",
        occurrence: .repeated)
    private static let refresh: Option = Option(
        "refresh", "DURATION", "The least time between two fetches of a realtime source (default: 10s)")
    private static let timeLimit: Option = Option("max-time", "DURATION", "How long a request may take (default: 30s)")
    private static let record: Option = Option(
        "record", "Also do what `transit record` does, from the same fetches: every 30s, or every --refresh")

    static var usage: Usage {
        Usage(
            summary: "Serve a page of boards and journeys, and the commands as an API",
            discussion: [
                """
                GET /api/COMMAND?OPTION=VALUE gives what a command that only reads would write, and /openapi.json \
                describes them all. On any address but loopback, the URL that it prints has a token in it.
                """
            ],
            options: [listen, allowHost, allowOrigin, refresh, timeLimit, record, .keep, .history],
            formats: [],
            examples: [
                Example("serve", "For this machine alone"),
                Example("serve --listen 0.0.0.0:8080", "For a phone or a tablet on the same network"),
                Example("serve --record --keep 90d", "And keep what really ran"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        Platform.expectLongLife()
        let commands = CommandList.all.compactMap { $0 as? any ReadingCommand.Type }.map(APICommand.init)
        let options = try options(from: arguments)
        try Server.run(commands, version: Program.version, on: context.cancellableDatabase(), options: options) { url in
            if context.terminal.isInteractive {
                context.output.append("Open \(url)\nCtrl-C stops the server.\n")
            } else {
                context.output.appendJSON(.object([("url", .text(url))]))
                context.output.append("\n")
            }
            try context.output.flush()
        }
    }

    private static func options(from arguments: Arguments) throws -> ServerOptions {
        var options = ServerOptions()
        let address = try arguments.value(listen, expected: "a host and a port, such as 0.0.0.0:8080") {
            Authority(parsing: $0).flatMap { $0.port == nil ? nil : $0 }
        }
        options.address = address ?? options.address
        options.hosts = try arguments.texts(allowHost).map { text in
            guard let host = Authority(parsing: text)?.host else {
                throw UsageError("--\(allowHost.name) takes a name such as board.example.org, not '\(text)'")
            }
            return host
        }
        options.origins = try arguments.texts(allowOrigin).map { text in
            guard let origin = ServerOptions.origin(in: text) else {
                throw UsageError("--\(allowOrigin.name) takes one site, such as https://example.org, not '\(text)'")
            }
            return origin
        }
        options.refreshInterval = try span(refresh, in: arguments) ?? options.refreshInterval
        options.timeLimit = try span(timeLimit, in: arguments) ?? options.timeLimit
        try arguments.require(record, for: .keep)
        guard arguments.has(record) else { return options }
        var polls = RecordingSources()
        polls.interval = try span(refresh, in: arguments) ?? polls.interval
        options.recording = (polls, try arguments.recordingOptions())
        return options
    }

    private static func span(_ option: Option, in arguments: Arguments) throws -> Duration? {
        guard let span = try arguments.duration(option) else { return nil }
        guard span >= .seconds(1), span <= .seconds(86_400) else {
            throw UsageError("--\(option.name) takes a duration from 1s to 1d")
        }
        return span
    }
}
