/// An argument that is known by its name: `--force`, `--limit 5`.
struct Option: Sendable {
    enum Occurrence: Sendable {
        case optional
        case required
        case repeated
        case oneOrMore
        /// A later value replaces an earlier one, so that a shell alias can set a default.
        case lastWins
    }

    /// Without its dashes.
    let name: String
    /// What stands for the value in help. A flag has none.
    let placeholder: String?
    /// Some help is put together from lists, which a command that only runs should not pay for.
    private var makeHelp: @Sendable () -> String
    private(set) var occurrence: Occurrence
    let completion: Completion
    /// Another program's spellings of it, with their dashes.
    private(set) var aliases: [String] = []
    /// For an option whose value may be left out: tells whether the next argument is its value.
    let takesNext: (@Sendable (String) -> Bool)?
    /// False for one that a request may not give, though its value looks harmless. See `Parameter.Values.init`.
    private(set) var suitsRequests: Bool = true

    /// A flag.
    init(_ name: String, _ help: String) {
        self.name = name
        makeHelp = { help }
        placeholder = nil
        occurrence = .lastWins
        completion = .nothing
        takesNext = nil
    }

    /// An option with a value.
    init(
        _ name: String, _ placeholder: String, _ help: @autoclosure @escaping @Sendable () -> String,
        occurrence: Occurrence = .optional,
        completion: Completion = .nothing, takesNext: (@Sendable (String) -> Bool)? = nil
    ) {
        self.name = name
        self.placeholder = placeholder
        makeHelp = help
        self.occurrence = occurrence
        self.completion = completion
        self.takesNext = takesNext
    }

    var help: String { makeHelp() }
    var isRequired: Bool { occurrence == .required || occurrence == .oneOrMore }
    var isRepeated: Bool { occurrence == .repeated || occurrence == .oneOrMore }
    var takesPlace: Bool { placeholder == "STOP" || placeholder == "PLACE" }
    var requiresValue: Bool { placeholder != nil && takesNext == nil }

    var synopsis: String {
        guard let placeholder else { return "--\(name)" }
        return takesNext == nil ? "--\(name) \(placeholder)" : "--\(name) [\(placeholder)]"
    }

    /// The same option, for one that picks a database, or is about the process and not the question.
    var onlyOnCommandLine: Option {
        var option = self
        option.suitsRequests = false
        return option
    }

    /// The same option, as one command uses it.
    func with(
        help: @autoclosure @escaping @Sendable () -> String? = nil, occurrence: Occurrence? = nil,
        aliases: [String] = []
    ) -> Option {
        var option = self
        option.aliases += aliases
        option.makeHelp = { [makeHelp] in help() ?? makeHelp() }
        option.occurrence = occurrence ?? self.occurrence
        return option
    }
}
