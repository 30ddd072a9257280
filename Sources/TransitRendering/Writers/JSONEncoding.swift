import TransitModel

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
