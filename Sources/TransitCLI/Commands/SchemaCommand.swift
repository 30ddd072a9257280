import TransitKit
import TransitLayouts

enum SchemaCommand: Command {
    static let name: String = "schema"

    static var usage: Usage {
        Usage(
            summary: "List the stable tables and their columns",
            operands: [Operand("TABLE", "Only this table", count: 0...1)],
            options: [.limit],
            examples: [Example("schema", "All that SQL can rely on"), Example("schema stop_times", "One table")])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        let table = arguments.operands.first
        try context.write(context.database.schema(table: table), as: .schema(isOverview: table == nil))
    }
}
