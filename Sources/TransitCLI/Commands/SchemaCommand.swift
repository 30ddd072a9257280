import TransitKit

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
        var layout = Layout<SchemaColumn>(
            fields: [Field("table") { $0.table }, Field("column") { $0.name }, Field("type") { $0.type }])
        if arguments.operands.isEmpty { layout.view = overview }
        try context.write(context.database.schema(table: arguments.operands.first), as: layout)
    }

    /// Each table's name, and its columns in a paragraph below it.
    private static func overview(of columns: [SchemaColumn], on terminal: Terminal) -> [Line] {
        Dictionary(grouping: columns, by: \.table).sorted { $0.key < $1.key }.flatMap { table, columns in
            let names = Line.wrapping(columns.map(\.name).joined(separator: ", "), to: (terminal.width ?? 80) - 2)
            return [Line(table, .bold)] + names.map { Line("  ") + $0 }
        }
    }
}
