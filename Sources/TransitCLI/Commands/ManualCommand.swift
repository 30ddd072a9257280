import TransitRendering

enum ManualCommand: Command {
    static let name: String = "manual"

    static var usage: Usage {
        Usage(
            summary: "Print the source of the man page",
            formats: [],
            usesDatabase: false,
            examples: [Example("manual | man -l -", "Read it without installing it")]
        )
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        context.output.append(ManPage.source)
    }
}
