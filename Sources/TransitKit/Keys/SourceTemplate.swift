import TransitSystem

/// A URL or a header's value in which `$TRANSIT_NAME` or `${TRANSIT_NAME}` stands for an environment variable.
///
/// No other variable is ever read.
struct SourceTemplate {
    enum Part {
        case text(Substring)
        case variable(name: Substring)
    }

    static let variablePrefix: String = "TRANSIT_"

    let parts: [Part]

    /// Any `$` before a capital or a brace begins a variable. So OData's `$format` is plain text.
    init(_ text: String) {
        let pieces = text.split(separator: "$", omittingEmptySubsequences: false)
        var parts: [Part] = [.text(pieces[0])]
        for piece in pieces.dropFirst() {
            if piece.first == "{", let end = piece.firstIndex(of: "}") {
                parts += [.variable(name: piece[..<end].dropFirst()), .text(piece[end...].dropFirst())]
            } else if piece.first?.isUppercase == true {
                let name = piece.prefix(while: Self.isInName)
                parts += [.variable(name: name), .text(piece[name.endIndex...])]
            } else {
                parts.append(.text("$" + piece))
            }
        }
        self.parts = parts
    }

    var variableNames: [String] {
        parts.compactMap { if case .variable(let name) = $0 { String(name) } else { nil } }
    }

    /// Refuses a variable that would not be read. Its name is not quoted, since it may be part of a key.
    func validate() throws {
        for name in variableNames {
            if name.hasPrefix(Self.variablePrefix), name.allSatisfy(Self.isInName) { continue }
            throw TransitError(
                .invalidArgument, "the variable for a key must have a name that begins with \(Self.variablePrefix)",
                advice:
                    "Use one such as $TRANSIT_KEY. No other is read, so that a database cannot ask for your secrets.")
        }
    }

    /// - Parameter source: What to call the source in an error.
    func filled(for source: String, escaping escape: (String) -> String = { $0 }) throws -> String {
        try validate()
        if let name = variableNames.first(where: { Environment.value(of: $0) == nil }) {
            throw TransitError(
                .notFound, "cannot fetch \(source): $\(name) is not set",
                advice: "Set that environment variable to the key.")
        }
        return filledWhereSet(escaping: escape)
    }

    /// A variable that is not set stands for its own name.
    func filledWhereSet(escaping escape: (String) -> String) -> String {
        parts.map { part in
            switch part {
            case .text(let text): String(text)
            case .variable(let name): escape(Environment.value(of: String(name)) ?? String(name))
            }
        }.joined()
    }

    private static func isInName(_ character: Character) -> Bool {
        character.isLetter || character.isNumber || character == "_"
    }

    /// Escapes all that could end a part of a URL.
    static func percentEncoded(_ value: String) -> String {
        value.utf8.map { byte in
            let character = Character(Unicode.Scalar(byte))
            let isPlain = character.isASCII && (character.isLetter || character.isNumber || "-._~".contains(character))
            return isPlain ? String(character) : "%" + byte.hexText(width: 2).uppercased()
        }.joined()
    }
}
