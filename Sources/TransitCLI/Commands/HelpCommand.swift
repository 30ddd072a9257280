import TransitRendering

enum HelpCommand: Command {
    static let name: String = "help"

    static var usage: Usage {
        Usage(
            summary: "Show the commands, or one command's options and examples",
            operands: [Operand("COMMAND", "The command to explain", count: 0...1, completion: .commands)],
            formats: [],
            usesDatabase: false,
            examples: [Example("help departures", "The same as `transit departures --help`")]
        )
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        let page = HelpPage(terminal: context.terminal)
        guard let name = arguments.operands.first else { return try context.show(page.overview) }
        guard let command = CommandList.command(named: name) else { throw UsageError.unknownCommand(name) }
        try context.show(page.lines(for: command))
    }
}
