import TransitKit
import TransitRendering

enum RemoveCommand: Command {
    static let name: String = "remove"

    static var usage: Usage {
        Usage(
            summary: "Take a feed out of the database",
            discussion: ["Other feeds, saved stops and your own tables stay. `transit compact` gives the space back."],
            operands: [Operand("NAME", "The feed, as `transit feeds` lists it", completion: .stored(.feeds))],
            examples: [Example("remove ferries", "Remove the feed that was imported with --name ferries")])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        try context.cancellableDatabase().removeFeed(named: arguments.operand)
        let layout = Layout<String>.sentence(fields: [.field("feed") { $0 }, .field("status") { _ in "removed" }]) {
            "Removed the feed \"\($0)\"."
        }
        try context.write(one: arguments.operand, as: layout)
    }
}
