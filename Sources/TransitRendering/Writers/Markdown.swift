import TransitModel

/// A heading, paragraph, list or table, in the Markdown of GitHub and pandoc. No text that goes into one becomes markup.
package struct MarkdownBlock {
    fileprivate let lines: [String]

    package static func heading(_ text: String, level: Int) -> MarkdownBlock {
        MarkdownBlock(lines: [String(repeating: "#", count: level) + " " + TextLine(text).markdown])
    }

    package static func paragraph(_ line: TextLine) -> MarkdownBlock {
        var text = Array(line.markdown.unicodeScalars)
        // These begin a list or a rule, but only at the start of a line.
        if let mark = text.firstIndex(where: { !("0"..."9").contains($0) }),
            (mark == 0 ? "-+=:" : ".)").unicodeScalars.contains(text[mark])
        {
            text.insert("\\", at: mark)
        }
        return MarkdownBlock(lines: text.isEmpty ? [] : [String(String.UnicodeScalarView(text))])
    }

    /// Each item begins with a few words in bold.
    package static func list(_ items: [(lead: String, text: String)]) -> MarkdownBlock {
        MarkdownBlock(lines: items.map { "- **\(TextLine($0.lead).markdown)**: \(TextLine($0.text).markdown)" })
    }

    /// With the columns that a wide terminal would show, padded so that the source reads as a table too.
    package static func table<Row>(_ columns: [Column<Row>], rows: [Row]) -> MarkdownBlock {
        guard !rows.isEmpty else { return MarkdownBlock(lines: []) }
        var lines = [String](repeating: "|", count: rows.count + 2)
        for (title, alignment, cells) in Table(columns, measuring: rows, width: nil).shownColumns {
            var texts = ([TextLine(title)] + cells).map(\.markdown)
            let width = texts.reduce(3) { max($0, $1.displayWidth) }.clamped(to: 0...60)
            texts.insert(String(repeating: "-", count: width - 1) + (alignment == .right ? ":" : "-"), at: 1)
            for (index, text) in texts.enumerated() {
                let padding = String(repeating: " ", count: max(0, width - text.displayWidth))
                lines[index] += alignment == .right ? " \(padding)\(text) |" : " \(text)\(padding) |"
            }
        }
        return MarkdownBlock(lines: lines)
    }

    /// As a terminal shows them, in a fence that none of them can close.
    fileprivate static func verbatim(_ lines: [TextLine]) -> MarkdownBlock {
        let texts = lines.map { $0.rendered(with: .none) }
        let longest = texts.flatMap { $0.utf8.split { $0 != UInt8(ascii: "`") } }.reduce(2) { max($0, $1.count) }
        let fence = String(repeating: "`", count: longest + 1)
        return MarkdownBlock(lines: [fence + "text"] + texts + [fence])
    }
}

extension Layout {
    /// `title` stands above the rest.
    func writeMarkdown(of rows: [Row], title: String?, to output: Output) throws {
        var blocks: [MarkdownBlock] = title.map { [.heading($0, level: 1)] } ?? []
        if let markdown {
            blocks += markdown(rows)
        } else if let view, !rows.isEmpty {
            blocks.append(.verbatim(try view(rows, .plain)))
        } else if !rows.isEmpty {
            blocks += heading(.plain).map(MarkdownBlock.paragraph) + [.table(tableColumns, rows: rows)]
        }
        for line in blocks.map(\.lines).filter({ !$0.isEmpty }).joined(separator: [""]) {
            output.append(line + "\n")
            try output.flushIfFull()
        }
    }
}

extension TextLine {
    /// Without the spaces that pad it, and with a backslash before each mark that could mean something.
    fileprivate var markdown: String {
        let scalars = Array(rendered(with: .none).unicodeScalars.split(separator: " ").joined(separator: [" "]))
        func isInWord(_ index: Int) -> Bool {
            scalars.indices.contains(index)
                && (scalars[index].properties.isAlphabetic || ("0"..."9").contains(scalars[index]))
        }
        var text = ""
        for (index, scalar) in scalars.enumerated() {
            let isMarkup: Bool =
                switch scalar {
                case "\\", "`", "*", "[", "]", "<", ">", "|", "~", "^", "$", "@", "#", "{", "}": true
                case "_": !isInWord(index - 1) || !isInWord(index + 1)
                case "&": isInWord(index + 1)
                // A bare address would become a link.
                case ":": scalars[index...].starts(with: "://".unicodeScalars)
                case ".": index >= 3 && scalars[index - 3..<index].allSatisfy { $0 == "w" || $0 == "W" }
                default: false
                }
            if isMarkup { text += "\\" }
            text.unicodeScalars.append(scalar)
        }
        return text
    }
}
