import TransitKit
import TransitLayouts

enum StreetsCommand: Command {
    static let name: String = "streets"

    static var usage: Usage {
        Usage(
            summary: "Describe the stored streets",
            options: [.failIfEmpty],
            examples: [Example("streets", "Their source and length, and how many stops are on them")])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        try context.write(context.database.streets(), as: .streets)
    }
}
