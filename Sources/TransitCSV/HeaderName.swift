/// The names in a file's header.
package enum HeaderName {
    /// A byte order mark, and what becomes of one that a program reads as Latin-1.
    private static let marks: [String] = ["\u{FEFF}", "\u{EF}\u{BB}\u{BF}"]

    /// A header's cell without what nobody meant as part of it: spaces of any kind around it, and the byte order mark
    /// that a program took for text, along with the quotes which that hid from it.
    static func cleaned(_ cell: String) -> String {
        var name = cell.unicodeScalars[...]
        while let mark = marks.first(where: { name.starts(with: $0.unicodeScalars) }) {
            name.removeFirst(mark.unicodeScalars.count)
            if name.first == "\"", name.dropFirst().last == "\"" { name = name.dropFirst().dropLast() }
        }
        while name.first.map(isSpace) == true { name.removeFirst() }
        while name.last.map(isSpace) == true { name.removeLast() }
        return String(name)
    }

    /// A header as a program would spell it: `Stop ID` is `stop_id`.
    package static func normal(_ header: String) -> String {
        let bytes = cleaned(header).lowercased().utf8.map { " -".utf8.contains($0) ? UInt8(ascii: "_") : $0 }
        return String(decoding: bytes, as: UTF8.self)
    }

    private static func isSpace(_ scalar: Unicode.Scalar) -> Bool {
        scalar.properties.generalCategory == .spaceSeparator || scalar == "\u{200B}"
    }
}
