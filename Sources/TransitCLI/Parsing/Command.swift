import TransitRendering

/// One of the program's commands. To add one, write its file and name it in `CommandList`.
protocol Command: Sendable {
    static var name: String { get }
    /// Computed, so that a command which is not run costs nothing at start-up.
    static var usage: Usage { get }
    static func run(_ arguments: Arguments, in context: Context) throws
}

/// The one declaration behind a command's parsing, help, man page and completions.
struct Usage {
    /// One line, with no full stop.
    var summary: String
    /// Paragraphs that follow the summary. They are wrapped to fit.
    var discussion: [String] = []
    var operands: [Operand] = []
    /// The command's own options. Those for output, the database and help are added to them.
    var options: [Option] = []
    /// Those of another program that the command can stand in for. They are understood, but not listed or offered.
    var unlistedOptions: [Option] = []
    var formats: [Format] = Format.plain
    var usesDatabase: Bool = true
    var examples: [Example]

    var allOptions: [Option] { options + commonOptions }

    var takesBareWords: Bool { operands.contains { $0.option != nil } }

    var commonOptions: [Option] {
        var common: [Option] = formats.isEmpty ? [] : [.format(among: formats), .json, .fields]
        if formats.contains(.csv) { common.append(.raw) }
        if formats.contains(.svg) { common.append(.title) }
        if usesDatabase { common += [.quiet, .errors, .database, .user] }
        return common + [.help]
    }

    /// What follows the command's name in a usage line.
    var synopsis: String {
        let required = options.filter { option in
            option.isRequired && !operands.contains { $0.option?.name == option.name }
        }
        return (operands.map(\.synopsis) + required.map(\.synopsis) + ["[OPTIONS]"]).joined(separator: " ")
    }
}

/// An argument that is known by its position.
struct Operand {
    let name: String
    let help: String
    let count: ClosedRange<Int>
    let completion: Completion
    /// The option that it is short for, if any.
    private(set) var option: Option?

    init(_ name: String, _ help: String, count: ClosedRange<Int> = 1...1, completion: Completion = .nothing) {
        self.name = name
        self.help = help
        self.count = count
        self.completion = completion
    }

    /// Bare words that give an option's value, so that they need neither its name nor quotes. A command that has such
    /// operands has no others.
    init(_ name: String, for option: Option) {
        let count = (option.isRequired ? 1 : 0)...1
        self.init(name, "Short for \(option.synopsis)", count: count, completion: option.completion)
        self.option = option
    }

    var synopsis: String {
        let text = count.upperBound == .max ? "\(name)..." : name
        return count.lowerBound == 0 ? "[\(text)]" : text
    }
}

struct Example {
    /// What follows `transit` on the command line.
    let arguments: String
    let purpose: String

    init(_ arguments: String, _ purpose: String) {
        self.arguments = arguments
        self.purpose = purpose
    }
}

/// What a shell offers for a value.
enum Completion: Sendable {
    case nothing
    case files
    case commands
    /// For an option, the parser also refuses any other value.
    case choices([String])
    /// Words to offer, where other values are right too.
    case suggestions([String])
    /// Names from the database, for which the shell asks each time.
    case stored(StoredNames)

    var words: [String] {
        switch self {
        case .nothing, .files, .stored: []
        case .commands: CommandList.all.map { $0.name }
        case .choices(let words), .suggestions(let words): words
        }
    }
}

/// What `transit completions` can list for a shell to offer.
enum StoredNames: String, CaseIterable, Sendable {
    case stops
    case feeds
}
