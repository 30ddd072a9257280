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

extension Output {
    package func appendJSON(_ datum: Datum) {
        switch datum {
        case .null: append("null")
        case .bool(let value): append(value ? "true" : "false")
        case .integer(let value): append(value)
        case .real(let value): append(value.isFinite ? value.description : "null")
        case .text(let value): appendJSON(text: value)
        case .list(let items): appendJSON(list: items) { appendJSON($0) }
        case .object(let members):
            append(ascii: "{")
            for (index, member) in members.enumerated() {
                if index > 0 { append(ascii: ",") }
                appendJSON(text: member.key)
                append(ascii: ":")
                appendJSON(member.value)
            }
            append(ascii: "}")
        }
    }

    package func appendJSON<Item>(list items: [Item], each appendItem: (Item) -> Void) {
        append(ascii: "[")
        for (index, item) in items.enumerated() {
            if index > 0 { append(ascii: ",") }
            appendItem(item)
        }
        append(ascii: "]")
    }

    package func appendJSON(text: String) {
        var text = text
        append(ascii: "\"")
        let isPlain = text.withUTF8 { bytes in
            guard !bytes.contains(where: Self.mayNeedEscape) else { return false }
            append(bytes)
            return true
        }
        if !isPlain {
            for scalar in text.unicodeScalars { appendEscaped(scalar) }
        }
        append(ascii: "\"")
    }

    /// JSON often ends up on a terminal, so what would steer one is escaped too. Outside ASCII, each such character
    /// begins with the byte 0xC2 or 0xE2.
    @inline(__always)
    private static func mayNeedEscape(_ byte: UInt8) -> Bool {
        switch byte {
        case ..<0x20, UInt8(ascii: "\""), UInt8(ascii: "\\"), 0x7F, 0xC2, 0xE2: true
        default: false
        }
    }

    private func appendEscaped(_ scalar: Unicode.Scalar) {
        if scalar.steersTerminal || (scalar.isASCII && JSONEscape.isRequired(for: UInt8(ascii: scalar))) {
            append(JSONEscape.sequence(for: scalar))
        } else {
            UTF8.encode(scalar) { append($0) }
        }
    }
}
