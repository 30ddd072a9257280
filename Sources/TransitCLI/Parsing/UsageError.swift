import TransitKit

/// A command line that is wrong as written: exit status 2.
struct UsageError: Error {
    let message: String
    let advice: [String]

    init(_ message: String, advice: [String] = []) {
        self.message = message
        self.advice = advice
    }

    func pointingToHelp(of command: String?) -> TransitError {
        let help = command.map { "transit \($0) --help" } ?? "transit --help"
        return TransitError(.invalidArgument, message, advice: advice + ["See '\(help)'."])
    }

    static func missing(_ what: String) -> UsageError {
        UsageError("\(what) is missing")
    }

    static func unknownCommand(_ name: String) -> UsageError {
        UsageError("unknown command '\(name)'", advice: suggest(for: name, among: CommandList.all.map { $0.name }))
    }

    static func unknownOption(_ spelling: String, among options: [Option]) -> UsageError {
        let name = String(spelling.drop { $0 == "-" })
        let names = options.map(\.name)
        var advice = suggest(for: name, among: names, prefix: "--")
        if ["date", "day", "time"].contains(name), names.contains(Option.at.name) {
            advice = ["Give a day, a time or both in --at, as in --at '2026-05-09 08:30'."]
        } else if name == Option.feed.name, names.contains("name") {
            advice = ["A new feed gets its name from --name."]
        }
        return UsageError("unknown option '\(spelling)'", advice: advice)
    }

    static func unknownField(_ name: String, among fields: [String]) -> UsageError {
        let listing = "The fields are \(fields.joined(separator: ", "))."
        return UsageError("there is no field '\(name)'", advice: suggest(for: name, among: fields) + [listing])
    }

    static func unexpected(_ word: String, advice: String = "A value with spaces in it needs quotes.") -> UsageError {
        UsageError("unexpected argument '\(SourceText.hidingSecrets(in: word))'", advice: [advice])
    }

    static func badChoice(_ value: String, for name: String, among choices: [String]) -> UsageError {
        UsageError("\(name) takes \(choices.alternatives), not '\(value)'")
    }

    private static func suggest(for word: String, among names: [String], prefix: String = "") -> [String] {
        let close = closest(to: word, among: names)
        return close.isEmpty ? [] : ["Did you mean \(close.map { "'\(prefix)\($0)'" }.alternatives)?"]
    }

    /// The names that are a slip or two away, or else those that have the word as a part.
    private static func closest(to word: String, among names: [String]) -> [String] {
        let word = word.lowercased()
        guard !word.isEmpty, word.utf8.count <= 64 else { return [] }
        let distances = names.map { EditDistance.between(word, $0) }
        if let least = distances.min(), least <= max(1, word.utf8.count / 3) {
            return zip(names, distances).filter { $0.1 == least }.map(\.0)
        }
        return names.filter { name in
            name.hasPrefix(word)
                || name.split(separator: "-").contains { $0.hasPrefix(word) || word.hasPrefix($0) && $0.count > 3 }
        }
    }
}
