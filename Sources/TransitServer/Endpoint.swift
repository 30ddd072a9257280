import TransitHTTPServer
import TransitKit

/// One command of the API. It turns a query into the command's words, and lets through only what a request may give.
struct Endpoint: Sendable {
    /// A map in HTML has a script and styles of its own. The sandbox keeps those from the page's origin.
    private static let mapPolicy: String =
        "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; sandbox allow-scripts"

    let command: any ServedCommand
    let queue: CommandQueue = CommandQueue()
    private let parameters: [String: Parameter]
    private let operands: [Parameter]

    init(_ command: any ServedCommand) {
        self.command = command
        parameters = Dictionary(command.parameters.map { ($0.name, $0) }) { first, _ in first }
        operands = command.parameters.filter(\.isOperand)
    }

    /// A failure of the command is a reply too. It throws only if `database` is cancelled.
    func reply(to query: [(name: String, value: String)], from database: TransitDatabase, realtime: SharedRealtime)
        throws -> ServerReply
    {
        let exchange = Exchange(database: database, realtime: realtime, queue: queue)
        var reply: ServerReply
        do {
            let format = try command.run(words(for: query, in: database), in: exchange)
            try exchange.output.flush()
            reply = ServerReply(type: MediaType.of(format), body: exchange.body)
            if format.isMap { reply.headers.append(("Content-Security-Policy", Self.mapPolicy)) }
        } catch {
            try database.cancellation.check()
            reply = Refusal(error).reply
        }
        if let notes = exchange.remarks.headerValue { reply.headers.append((Remarks.header, notes)) }
        if let live = exchange.liveReport { reply.headers.append((LiveReport.header, live.headerValue)) }
        return reply
    }

    /// Each value is joined to its option by `=`, or stands after `--`, so that none can pass for an option.
    private func words(for query: [(name: String, value: String)], in database: TransitDatabase) throws -> [String] {
        var words: [String] = []
        // A stray `&` makes a parameter with no name.
        for (name, value) in query where !name.isEmpty || !value.isEmpty {
            guard let parameter = parameters[name] else { throw command.error(forUnknown: name) }
            try check(value, of: parameter, in: database)
            if case .flag = parameter.values {
                if value != "false" && value != "0" { words.append("--" + name) }
            } else if !parameter.isOperand {
                words.append("--" + name + "=" + value)
            }
        }
        words.append("--")
        for operand in operands {
            let values = query.filter { $0.name == operand.name }.map { $0.value }
            if values.isEmpty, operand.isRequired { throw TransitError(.invalidArgument, "\(operand.name) is missing") }
            if values.count > 1, !operand.isRepeated {
                throw TransitError(.invalidArgument, "\(operand.name) may be given only once")
            }
            words += values
        }
        return words
    }

    /// No error quotes the value, which may hold a key.
    private func check(_ value: String, of parameter: Parameter, in database: TransitDatabase) throws {
        func require(oneOf words: [String]) throws {
            guard !words.contains(value) else { return }
            throw TransitError(
                .invalidArgument, "\(parameter.name) cannot name a file or a URL in a request",
                advice: "It takes \(words.alternatives).")
        }
        switch parameter.values {
        case .text, .count, .choices:
            break
        case .flag:
            guard !["", "true", "1", "false", "0"].contains(value) else { break }
            throw TransitError(.invalidArgument, "\(parameter.name) takes true or false")
        case .onlyWords(let words):
            try require(oneOf: words)
        case .onlyFeeds:
            try require(oneOf: database.feeds().rows.map(\.name))
        case .refused:
            throw TransitError(
                .invalidArgument, "\(parameter.name) is only for the command line",
                advice: "A request gets one answer, from the server's own database and its remembered sources.")
        }
    }
}
