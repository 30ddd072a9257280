@_exported import TransitConsole
import TransitModel
import TransitRendering
import TransitSystem

/// Finds the command on the command line, runs it and turns its outcome into an exit status.
package enum Program {
    static let version: String = "2.0.0"
    static let summary: String = "Import GTFS feeds into SQLite and ask them about stops, departures and journeys"

    package static func main() -> Never {
        Interruption.install()
        let audience = Audience(vocabulary: CommandLineVocabulary(), onWait: ProgressReporter.interject)
        exit(withAudience(audience) { run(CommandLine.arguments) })
    }

    private static func run(_ commandLine: [String]) -> Int32 {
        let output = Output(to: .output)
        var words = commandLine
        if !words.isEmpty { words.remove(at: 0) }
        var command: (any Command.Type)?
        let early = EarlyOptions(words)
        Console.configure(isQuiet: early.isQuiet, writesJSONErrors: early.wantsJSONErrors)
        do {
            command = try takeCommand(from: &words)
            try run(command, with: words, early, to: output)
            try output.flush()
            return 0
        } catch {
            if let status = Interruption.exitStatus { return status }
            output.endLine()
            try? output.flush()
            return report(error, in: command)
        }
    }

    private static func run(
        _ command: (any Command.Type)?, with words: [String], _ early: EarlyOptions, to output: Output
    ) throws {
        if early.wantsVersion { return output.append("transit \(version)\n") }
        guard let command else {
            guard early.wantsHelp || words.isEmpty else { throw UsageError.missing("the command") }
            return try HelpCommand.run(Arguments(), in: Context(Arguments(), output: output))
        }
        if early.wantsHelp {
            return try HelpCommand.run(Arguments(operands: [command.name]), in: Context(Arguments(), output: output))
        }
        let arguments = try ArgumentParser(command.usage).parse(words)
        var context = try Context(arguments, output: output, isImport: command == ImportCommand.self)
        // The process is about to end, and closing the connection would add a twentieth to a short query's time.
        defer { _ = Unmanaged.passRetained(context.database) }
        // The command starts again with each answer, so that the database is not locked while a person thinks.
        while true {
            do {
                return try context.run(command)
            } catch let error as TransitError {
                guard !arguments.has(.exact), let question = error.question, StopPrompt.canAsk else { throw error }
                context.settings.chosenStopIDs[question.text] = try StopPrompt.ask(question, about: error)
            }
        }
    }

    /// Removes the command's name from the words. Options may stand before it.
    private static func takeCommand(from words: inout [String]) throws -> (any Command.Type)? {
        var index = 0
        while index < words.count, ArgumentParser.isOption(words[index]), words[index] != "--" {
            let name = String(words[index].dropFirst(2))
            // No command can follow the last word, and asking about `--version` would build every command's usage.
            if index == words.count - 1 { return nil }
            let takesValue = CommandList.all.contains { command in
                command.usage.allOptions.contains { $0.name == name && $0.requiresValue }
            }
            index += takesValue ? 2 : 1
        }
        guard index < words.count else { return nil }
        let name = words.remove(at: index)
        guard let command = CommandList.command(named: name) else { throw UsageError.unknownCommand(name) }
        return command
    }

    private static func report(_ error: any Error, in command: (any Command.Type)?) -> Int32 {
        switch error {
        case is NoRows:
            return 3
        case is StopPrompt.NoChoice:
            return 1
        case is InvalidFeed:
            return 4
        case is ClosedPipe:
            return 0
        case let error as UsageError:
            Console.error(error.pointingToHelp(of: command?.name))
            return 2
        case let error as TransitError:
            Console.error(error)
            return error.code == .invalidArgument ? 2 : 1
        default:
            Console.error(TransitError(.inputOutput, "\(error)"))
            return 1
        }
    }
}

/// The options that are read from the bare words, since they hold for a command line that does not parse too.
private struct EarlyOptions {
    var wantsHelp: Bool = false
    var wantsVersion: Bool = false
    var isQuiet: Bool = false
    var wantsJSONErrors: Bool = false

    init(_ words: [String]) {
        var previous = ""
        for word in words {
            switch word {
            case "--": return
            case "--help", "-h": wantsHelp = true
            case "--version": wantsVersion = true
            case "--quiet": isQuiet = true
            case "--errors=json": wantsJSONErrors = true
            case "json" where previous == "--errors": wantsJSONErrors = true
            default: break
            }
            previous = word
        }
    }
}

/// `--fail-if-empty` was given, and there were no rows.
struct NoRows: Error {}
