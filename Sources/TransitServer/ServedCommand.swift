import TransitKit
import TransitRendering

/// A command as the server is handed it. It must only read, since it may be stopped and begun again.
package protocol ServedCommand: Sendable {
    var name: String { get }
    var summary: String { get }
    var discussion: [String] { get }
    /// All its options and operands, those that a request may not give too.
    var parameters: [Parameter] { get }
    var formats: [Format] { get }
    /// The kinds of row that it writes, one for each form of the command.
    var rowKinds: [DatumKind] { get }

    /// Runs it with the words that would follow its name. Returns the format that it wrote.
    func run(_ words: [String], in exchange: Exchange) throws -> Format
    /// What it says of an option that it does not have.
    func error(forUnknown name: String) -> TransitError
}

/// An option or an operand, under its name in a query.
package struct Parameter: Sendable {
    /// What a request may give.
    package enum Values: Sendable {
        case flag
        case text
        case count
        /// The command itself refuses any other word.
        case choices([String])
        /// The command would take any other word for a file.
        case onlyWords([String])
        /// The same, with the names of the stored feeds for words.
        case onlyFeeds
        case refused
    }

    let name: String
    let help: String
    let values: Values
    let isOperand: Bool
    let isRequired: Bool
    let isRepeated: Bool

    package init(name: String, help: String, values: Values, isOperand: Bool, isRequired: Bool, isRepeated: Bool) {
        self.name = name
        self.help = help
        self.values = values
        self.isOperand = isOperand
        self.isRequired = isRequired
        self.isRepeated = isRepeated
    }
}
