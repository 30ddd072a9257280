import TransitKit
import TransitLayouts
import TransitRendering

enum BackdropCommand: Command {
    static let name: String = "backdrop"

    private static let width: Option = Option("width", "N", "As much detail as N pixels can show (default: 1000)")

    static var usage: Usage {
        Usage(
            summary: "Give what maps draw behind their rows, for a map of your own",
            discussion: ["That is the streets, water, parks and place names of a box, or else its transit lines."],
            operands: [.boxEdges],
            options: [width, .failIfEmpty],
            formats: Format.plain + [.geojson],
            examples: [
                Example("backdrop 52.49 13.41 52.51 13.44 --format geojson", "A feature for each layer and name")
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        var query = BackdropQuery(in: try arguments.box())
        query.width = try arguments.integer(width) ?? query.width
        let answer = try context.database.backdrop(query)
        try context.write(answer, as: .backdrop(answer.rows))
    }
}
