import TransitSystem

/// Messages for people, on standard error. Control characters in them are made visible.
enum Console {
    static func note(_ text: String) {
        send([Line(text)])
    }

    static func warning(_ message: String, advice: [String] = []) {
        send([Line("warning: ", .yellow) + Line(message)] + advice.map { Line("  \($0)") })
    }

    static func error(_ message: String, advice: [String] = []) {
        send([Line("error: ", .red) + Line(message)] + advice.map { Line("  \($0)") })
    }

    private static func send(_ lines: [Line]) {
        let colors = Terminal(.error).colors
        // A message that cannot be written has nowhere else to go.
        try? StandardStream.error.send(lines.map { $0.rendered(with: colors) + "\n" }.joined())
    }
}
