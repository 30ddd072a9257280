import TransitKit
import TransitRendering

enum RemoveStreetsCommand: Command {
    static let name: String = "remove-streets"

    static var usage: Usage {
        Usage(
            summary: "Take the streets and places out of the database",
            discussion: ["Walks are then straight lines again. `transit compact` gives the space back."],
            examples: [Example("remove-streets", "Keep only the feeds")])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        try context.cancellableDatabase().removeStreets()
        let layout = Layout<String>.sentence(fields: [.field("status") { $0 }]) { _ in "Removed the streets." }
        try context.write(one: "removed", as: layout)
    }
}
