import TransitKit
import TransitRendering
import TransitServer

/// A command as `serve` runs it: by its own `Usage`, parser and code, so that a reply cannot differ from its output.
struct APICommand: ServedCommand {
    private let command: any ReadingCommand.Type
    private let usage: Usage
    private let parser: ArgumentParser

    init(_ command: any ReadingCommand.Type) {
        self.command = command
        usage = command.usage
        parser = ArgumentParser(usage)
    }

    var name: String { command.name }
    var summary: String { usage.summary }
    var discussion: [String] { usage.discussion }
    var formats: [Format] { usage.formats }
    var rowKinds: [DatumKind] { command.rowKinds }

    /// An operand that is short for an option goes by that option alone.
    var parameters: [Parameter] {
        let operands = usage.operands.filter { $0.option == nil }.map { operand in
            let name = operand.name.lowercased()
            return Parameter(
                name: name, help: operand.help,
                values: command.inPlaceOfFiles[name]
                    ?? .init(placeholder: operand.name, completion: operand.completion),
                isOperand: true, isRequired: operand.count.lowerBound > 0, isRepeated: operand.count.upperBound > 1)
        }
        return operands
            + usage.allOptions.map { option in
                let values = Parameter.Values(placeholder: option.placeholder, completion: option.completion)
                return Parameter(
                    name: option.name, help: option.help,
                    values: command.inPlaceOfFiles[option.name] ?? (option.suitsRequests ? values : .refused),
                    isOperand: false, isRequired: option.isRequired, isRepeated: option.isRepeated)
            }
    }

    func run(_ words: [String], in exchange: Exchange) throws -> Format {
        do {
            let arguments = try parser.parse(words)
            let divert: Console.Diversion = { [remarks = exchange.remarks, isQuiet = arguments.has(.quiet)] in
                if $2 || !isQuiet { remarks.add($0, advice: $1, isWarning: $2) }
            }
            let context = Context(arguments, answering: exchange) { divert($0, [], false) }
            try Console.diversion.withValue(divert) { try command.run(arguments, in: context) }
            return context.format
        } catch let error as UsageError {
            throw error.pointingToHelp(of: name)
        } catch is NoRows {
            throw TransitError(.notFound, "there are no rows")
        }
    }

    func error(forUnknown option: String) -> TransitError {
        UsageError.unknownOption("--\(option)", among: usage.allOptions).pointingToHelp(of: name)
    }
}

extension Parameter.Values {
    /// The placeholders that never stand for a file, a URL or a database.
    private static let harmless: Set<String> = [
        "A,B", "AGENCY", "AMOUNT", "COLUMNS", "DATE", "DISTANCE", "DURATION", "DURATIONS", "EARLY..LATE", "EDGE",
        "FIRST..LAST",
        "FROM-TO",
        "K/N",
        "LAT", "LAT,LON", "LIST", "LON", "MODE", "NAME", "PLACE", "PROPERTY", "ROUTE", "SPEED", "STOP", "TABLE", "TAG",
        "TEXT",
        "TIME", "TRIP_ID", "WHEN", "WORDS",
    ]

    /// A value is refused unless it is known to be harmless, so that a new option opens no file by an oversight.
    fileprivate init(placeholder: String?, completion: Completion) {
        switch (placeholder, completion) {
        case (_, .files): self = .refused
        case (nil, _): self = .flag
        case (_, .choices(let words)): self = .choices(words)
        case ("N", _): self = .count
        case (let placeholder?, _): self = Self.harmless.contains(placeholder) ? .text : .refused
        }
    }
}
