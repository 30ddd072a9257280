import TransitKit
import TransitRendering

enum CompletionsCommand: Command {
    static let name: String = "completions"
    private static let shells: [String] = ["bash", "zsh", "fish"]

    static var usage: Usage {
        Usage(
            summary: "Print the completion script for a shell",
            discussion: ["With stops or feeds in place of a shell, it lists the saved stops or feeds that they offer."],
            operands: [Operand("SHELL", "bash, zsh or fish", completion: .choices(shells))],
            formats: [],
            examples: [
                Example("completions fish > ~/.config/fish/completions/transit.fish", "Complete in fish from now on")
            ]
        )
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        switch arguments.operand {
        case "bash": context.output.append(BashCompletion.script)
        case "zsh": context.output.append(ZshCompletion.script)
        case "fish": context.output.append(FishCompletion.script)
        case let other:
            guard let kind = StoredNames(rawValue: other) else {
                throw UsageError.badChoice(other, for: "SHELL", among: shells)
            }
            try context.show(names(of: kind, in: context.database).map { TextLine($0) })
        }
    }

    private static func names(of kind: StoredNames, in database: TransitDatabase) throws -> [String] {
        switch kind {
        case .stops: try database.savedStops().rows.map { "@\($0.name)" }.uniqued()
        case .feeds: try database.feeds().rows.map(\.name)
        }
    }
}
