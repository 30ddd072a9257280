import TransitModel
import TransitRendering

extension Layout {
    /// For a command that says in one sentence what it has done.
    package static func sentence(fields: FieldList<Row>, _ text: @escaping (Row) -> String) -> Layout {
        Layout(
            fields: fields,
            view: { rows, terminal in rows.flatMap { TextLine.wrapping(text($0), to: terminal.width ?? .max) } },
            summary: text)
    }
}
