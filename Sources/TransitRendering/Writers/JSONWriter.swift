import TransitModel

/// Writes rows as JSON objects.
package struct JSONWriter<Row>: RowWriter {
    package enum Framing {
        /// One array, with one object a line.
        case array
        case objectPerLine
        case arrayOnOneLine
    }

    /// Each key is encoded once, with the punctuation around it.
    private let members: [(prefix: [UInt8], value: (Row) -> Datum)]
    private let framing: Framing
    private let output: Output
    private var isEmpty: Bool = true

    package init(_ layout: Layout<Row>, framing: Framing, to output: Output) {
        self.framing = framing
        self.output = output
        var separator = ""
        members = layout.fields.map { field in
            let prefix = output.capture {
                output.append(separator)
                output.appendJSON(text: field.name)
                output.append(ascii: ":")
            }
            separator = ","
            return (prefix, field.value)
        }
    }

    package mutating func write(_ row: Row) {
        if framing != .objectPerLine { output.append(ascii: isEmpty ? "[" : ",") }
        if framing == .array { output.append(ascii: "\n") }
        appendObject(row)
        if framing == .objectPerLine { output.append(ascii: "\n") }
        isEmpty = false
    }

    package func finish() {
        guard framing != .objectPerLine else { return }
        if isEmpty { return output.append("[]\n") }
        output.append(framing == .array ? "\n]\n" : "]\n")
    }

    package func appendObject(_ row: Row) {
        output.append(ascii: "{")
        for member in members {
            output.append(member.prefix)
            output.appendJSON(member.value(row))
        }
        output.append(ascii: "}")
    }
}
