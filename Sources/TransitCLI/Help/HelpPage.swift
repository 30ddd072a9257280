import TransitRendering

/// The text of `--help`.
struct HelpPage {
    private let width: Int

    init(terminal: Terminal) {
        width = min(100, max(50, terminal.width ?? 100))
    }

    var overview: [TextLine] {
        let nameWidth = CommandList.all.map { $0.name.count }.max() ?? 0
        var lines = TextLine.wrapping("\(Program.summary).", to: width)
        lines += section("Usage", [TextLine("  transit COMMAND [OPTIONS]"), TextLine("  transit --help | --version")])
        for group in CommandList.groups {
            lines += section(group.title, list(group.commands.map { ($0.name, $0.usage.summary) }, indent: nameWidth))
        }
        lines += section("Examples", examples(GeneralHelp.examples))
        return lines + [TextLine(), TextLine("'transit COMMAND --help' shows a command's options and examples.")]
    }

    func lines(for command: any Command.Type) -> [TextLine] {
        let usage = command.usage
        let operands = usage.operands.map { ($0.name, $0.help) }
        let options = usage.allOptions.map { ($0.synopsis, $0.help) }
        let indent = (operands + options).map(\.0.count).max() ?? 0
        var lines = TextLine.wrapping("\(usage.summary).", to: width)
        lines += section("Usage", [TextLine("  transit \(command.name) \(usage.synopsis)")])
        lines += usage.discussion.flatMap { [TextLine()] + TextLine.wrapping($0, to: width) }
        lines += section("Arguments", list(operands, indent: indent))
        lines += section("Options", list(options, indent: indent))
        return lines + section("Examples", examples(usage.examples))
    }

    private func section(_ title: String, _ body: [TextLine]) -> [TextLine] {
        body.isEmpty ? [] : [TextLine(), TextLine("\(title):", .bold)] + body
    }

    private func list(_ entries: [(term: String, meaning: String)], indent: Int) -> [TextLine] {
        entries.flatMap { entry in
            TextLine.wrapping(entry.meaning, to: width - indent - 4).enumerated().map { index, line in
                TextLine(index == 0 ? "  \(entry.term)" : "").padded(to: indent + 4) + line
            }
        }
    }

    private func examples(_ examples: [Example]) -> [TextLine] {
        examples.flatMap { [TextLine("  # \($0.purpose)", .dim), TextLine("  transit \($0.arguments)")] }
    }
}
