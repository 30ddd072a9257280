enum CompletionsCommand: Command {
    static let name: String = "completions"
    private static let shells: [String] = ["bash", "zsh", "fish"]

    static var usage: Usage {
        Usage(
            summary: "Print the completion script for a shell",
            operands: [Operand("SHELL", "bash, zsh or fish", completion: .choices(shells))],
            formats: [],
            usesDatabase: false,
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
        case let other: throw UsageError.badChoice(other, for: "SHELL", among: shells)
        }
    }
}
