import TransitModel
import TransitQuery
import TransitRendering
import TransitStore

/// Sorts the words of a command line into options and operands, as a `Usage` declares them.
struct ArgumentParser {
    private let usage: Usage
    private let options: [Option]

    init(_ usage: Usage) {
        self.usage = usage
        options = usage.allOptions
    }

    func parse(_ words: [String]) throws -> Arguments {
        var arguments = Arguments()
        var rest = words[...]
        var sequels: [(option: Int, words: ArraySlice<String>)] = []
        while let word = rest.popFirst() {
            if word == "--" {
                arguments.operands += rest
                break
            } else if Self.isOption(word) {
                let option = try readOption(word, from: &rest, into: &arguments)
                guard option.takesPlace, usage.takesBareWords else { continue }
                let sequel = rest.prefix { !Self.isOption($0) }
                sequels.append((arguments.options.count - 1, sequel))
                rest.removeFirst(sequel.count)
            } else {
                arguments.operands.append(word)
            }
        }
        if usage.takesBareWords {
            try placeBareWords(in: &arguments, sequels: sequels)
        } else {
            try checkOperands(in: arguments)
        }
        if let missing = options.first(where: { $0.isRequired && !arguments.has($0) }) {
            throw UsageError.missing(missing.synopsis)
        }
        return arguments
    }

    /// A dash starts an option, except in `-`, a negative number, or SQL that opens with a comment.
    static func isOption(_ word: String) -> Bool {
        let name = Array(word.utf8).prefix { $0 != UInt8(ascii: "=") }
        guard name.first == UInt8(ascii: "-"), let second = name.dropFirst().first else { return false }
        return !second.isDigit && second != UInt8(ascii: ".") && !name.contains { $0 <= UInt8(ascii: " ") }
    }

    private func readOption(_ word: String, from rest: inout ArraySlice<String>, into arguments: inout Arguments)
        throws -> Option
    {
        let (spelling, attached) = word.cut(at: "=")
        let understood = options + usage.unlistedOptions
        guard let option = understood.first(where: { spelling == "--\($0.name)" || $0.aliases.contains(spelling) })
        else { throw UsageError.unknownOption(spelling, among: options) }
        let name = option.name
        var value = try attached ?? nextValue(of: option, from: &rest)
        if option.placeholder == nil && attached != nil { throw UsageError("\(spelling) takes no value") }
        if case .choices(let choices) = option.completion {
            // People also write `--severity ERROR` and `--by routes`.
            guard let choice = choices.first(where: { [$0, $0 + "s"].contains(value.lowercased()) }) else {
                throw UsageError.badChoice(value, for: spelling, among: choices)
            }
            value = choice
        }
        if arguments.has(option) && (option.occurrence == .optional || option.occurrence == .required) {
            throw UsageError("\(spelling) may be given only once")
        }
        arguments.options.append(name == Option.json.name ? (Option.formatName, Format.json.rawValue) : (name, value))
        return option
    }

    /// `sequels` are the words straight after the value of a place's option. They belong to that name, as in
    /// `--to coney island`, unless they are all that the command has for its own operands.
    private func placeBareWords(in arguments: inout Arguments, sequels: [(option: Int, words: ArraySlice<String>)])
        throws
    {
        let wanted = usage.operands.compactMap { $0.option }.filter { !arguments.has($0) }
        if arguments.operands.isEmpty, !wanted.isEmpty {
            arguments.operands = sequels.flatMap { $0.words }
        } else {
            for (index, words) in sequels { arguments.options[index].value += words.map { " \($0)" }.joined() }
        }
        arguments.options += try BareWords(arguments.operands).values(for: wanted)
    }

    private func nextValue(of option: Option, from rest: inout ArraySlice<String>) throws -> String {
        guard option.placeholder != nil else { return "" }
        if let takesNext = option.takesNext {
            guard let next = rest.first, takesNext(next) else { return "" }
            return rest.removeFirst()
        }
        guard let next = rest.first, !next.hasPrefix("--") else {
            throw UsageError("--\(option.name) needs a value: \(option.synopsis)")
        }
        var value = rest.removeFirst()
        // In `--at tomorrow 8am`, the time of day must not pass for a word of a stop's name.
        while option.placeholder == Option.at.placeholder, let next = rest.first,
            Self.continues(time: value, with: next)
        {
            value += " \(rest.removeFirst())"
        }
        return value
    }

    private static func continues(time: String, with word: String) -> Bool {
        guard !isOption(word), (try? Moment(parsing: "\(time) \(word)")) != nil else { return false }
        // A number may be a latitude or an id, and a weekday may begin a name.
        let isClock = word.contains(":") || ["am", "pm", "noon"].contains { word.lowercased().hasSuffix($0) }
        // `next` and `sep` are no time until the next word. `in 2` would be one too soon, without its `hours`.
        let isUnfinished = time != "in" && (try? Moment(parsing: time)) == nil
        return isClock || ["today", "tonight", "tomorrow"].contains(word) || isUnfinished
    }

    private func checkOperands(in arguments: Arguments) throws {
        var rest = arguments.operands[...]
        for operand in usage.operands {
            guard rest.count >= operand.count.lowerBound else { throw UsageError.missing(operand.name) }
            rest = rest.dropFirst(min(rest.count, operand.count.upperBound))
        }
        guard let extra = rest.first else { return }
        if usage.operands.isEmpty, extra.lowercased().hasSuffix(".zip") {
            let source = SourceText.hidingSecrets(in: extra).shellWord
            throw UsageError.unexpected(
                extra, advice: "This command reads a database. Import the feed first: transit import \(source)")
        }
        let subject = options.first { $0.takesPlace || $0.name == Option.route.name }
        guard let subject, !arguments.has(subject) else { throw UsageError.unexpected(extra) }
        let value = rest.map(SourceText.hidingSecrets).joined(separator: " ")
        throw UsageError.unexpected(extra, advice: "Did you mean --\(subject.name) '\(value)'?")
    }
}
