import TransitModel
import TransitRendering
import TransitSystem

/// Asks a question again and again until `q` or a signal comes: a board on a terminal, and otherwise a line for each round.
struct Watch {
    /// One answer to the question.
    struct Round<Row> {
        var rows: [Row]
        var layout: Layout<Row>
        /// What stands above a table.
        var heading: (Terminal) -> [TextLine] = { _ in [] }
        /// These and the notes are for people: they stand below a board, or go to standard error when they change.
        var warnings: [String] = []
        var notes: [String] = []
        /// A note that is no cause for concern.
        var status: String?

        fileprivate var allNotes: [String] { (status.map { [$0] } ?? []) + notes }
    }

    static let option: Option = Option(
        "watch", "INTERVAL", "Ask again every INTERVAL (default: 15s); q quits; piped, write a line each time",
        takesNext: { $0.utf8.first?.isDigit ?? false }
    ).onlyOnCommandLine

    private static let intervals: ClosedRange<Duration> = .seconds(1) ... .seconds(86_400)
    private let interval: Duration
    private let context: Context
    private let cancellation: Cancellation

    /// Nil without `--watch`.
    init?(_ arguments: Arguments, in context: Context) throws {
        guard let text = arguments.text(Self.option) else { return nil }
        try arguments.forbid(Self.option, with: .failIfEmpty)
        interval = try (text.isEmpty ? nil : arguments.duration(Self.option)) ?? .seconds(15)
        self.context = context
        cancellation = context.deferSignals()
        guard Self.intervals.contains(interval) else { throw UsageError("--watch takes an interval from 1s to 1d") }
        guard [.table, .json, .jsonl, .line].contains(context.format) else {
            throw UsageError("--watch writes a table, a line or JSON, not \(context.format.rawValue)")
        }
    }

    /// `ask` gets the whole seconds since the first round. A failure ends the watch only in that first round.
    func run<Row>(_ ask: (_ elapsed: Int) throws -> Round<Row>) throws {
        let started = ContinuousClock.now
        var round = try ask(0)
        // A wrong field is reported before the screen is taken.
        _ = try context.chosen(from: round.layout)
        let screen = context.format == .table && context.terminal.isInteractive ? AlternateScreen() : nil
        defer { screen?.leave() }
        var shownMessages: [String] = []
        var due = started
        while true {
            if screen == nil { try write(round, leavingOut: shownMessages) }
            shownMessages = round.warnings + round.allNotes
            due = max(due + interval, .now)
            guard try wait(until: due, showing: round, on: screen) else { return }
            do {
                round = try ask(Int((.now - started).components.seconds))
            } catch let error as TransitError {
                round = Round(rows: [], layout: round.layout, warnings: [error.message], notes: error.advice)
            }
        }
    }

    private func write<Row>(_ round: Round<Row>, leavingOut shownMessages: [String]) throws {
        switch context.format {
        case .table:
            try context.show(lines(of: round, on: context.terminal) + [TextLine()])
        case .line:
            try context.write(round.rows, as: round.layout)
        default:
            let layout = try context.chosen(from: round.layout)
            var writer = JSONWriter(layout, framing: .arrayOnOneLine, to: context.output)
            for row in round.rows { writer.write(row) }
            writer.finish()
        }
        try context.output.flush()
        for warning in round.warnings where !shownMessages.contains(warning) { Console.warning(warning) }
        for note in round.allNotes where !shownMessages.contains(note) { Console.note(note) }
    }

    /// Keeps the board drawn meanwhile: the terminal may be resized, or the program suspended and resumed.
    /// False means that the user has quit.
    private func wait<Row>(until due: ContinuousClock.Instant, showing round: Round<Row>, on screen: AlternateScreen?)
        throws -> Bool
    {
        var drawnSize: [Int?]?
        repeat {
            if let screen {
                if Keyboard.readKeys().contains(where: { $0 == "q" || $0 == "Q" }) { return false }
                let terminal = Terminal(.output)
                let size = [terminal.width, terminal.height]
                if screen.takeWasResumed() || size != drawnSize {
                    let lines = try board(of: round, on: terminal, quitKey: Keyboard.isOpen ? "q" : "Ctrl-C")
                    try screen.show(lines.map { $0.rendered(with: terminal.colors) })
                    drawnSize = size
                }
            }
            if StandardStream.output.waitForReaderToLeave(milliseconds: 50) { throw ClosedPipe() }
            try cancellation.check()
        } while .now < due
        return true
    }

    private func lines<Row>(of round: Round<Row>, on terminal: Terminal) throws -> [TextLine] {
        try round.heading(terminal) + context.chosen(from: round.layout).lines(for: round.rows, on: terminal)
    }

    private func board<Row>(of round: Round<Row>, on terminal: Terminal, quitKey: String) throws -> [TextLine] {
        let (width, height) = (terminal.width ?? 80, terminal.height ?? 24)
        let howToQuit = "Every \(Wording.duration(Int(interval.components.seconds))). Press \(quitKey) to quit."
        let warnings = round.warnings.flatMap {
            TextLine.wrapping(message: $0, after: TextLine("warning: ", .yellow), to: width)
        }
        let notes =
            round.notes.flatMap { TextLine.wrapping(message: $0, after: TextLine(), to: width) }
            + [round.status, howToQuit].compactMap { $0.map { TextLine($0, .dim) } }
        let footer = warnings + (Console.isQuiet ? [] : notes)
        let rows = try lines(of: round, on: terminal).prefix(max(0, height - footer.count - 1))
        return (rows + [TextLine()] + footer).prefix(height).map { $0.truncated(to: width) }
    }
}
