import Synchronization
import TransitModel
import TransitRendering
import TransitSystem

/// Messages for people, on standard error. Control characters in them are made visible.
package enum Console {
    /// Takes the notes and warnings of one piece of work, in place of standard error.
    package typealias Diversion = @Sendable (_ message: String, _ advice: [String], _ isWarning: Bool) -> Void

    package static let diversion: TaskLocal<Diversion?> = TaskLocal(wrappedValue: nil)
    private static let notesGiven: Mutex<Set<String>> = Mutex([])
    private static let quiet: Atomic<Bool> = Atomic(false)
    private static let writesJSONErrors: Atomic<Bool> = Atomic(false)

    package static var isQuiet: Bool { quiet.load(ordering: .relaxed) }

    /// Whether a person is looking at the messages as they come.
    package static var isWatched: Bool { diversion.get() == nil && StandardStream.error.isTerminal }

    package static func configure(isQuiet: Bool, writesJSONErrors: Bool) {
        quiet.store(isQuiet, ordering: .relaxed)
        self.writesJSONErrors.store(writesJSONErrors, ordering: .relaxed)
    }

    /// A hint or a count, which `--quiet` silences.
    package static func note(_ text: String) {
        if let divert = diversion.get() { return divert(text, [], false) }
        if !isQuiet { send(text, after: TextLine()) }
    }

    /// For what each round of a watch would say again.
    package static func noteOnce(_ text: String) {
        if diversion.get() != nil || notesGiven.withLock({ $0.insert(text).inserted }) { note(text) }
    }

    /// Part of a question, which is asked in spite of `--quiet`.
    package static func prompt(_ text: String) {
        send(text, after: TextLine())
    }

    package static func warning(_ message: String, advice: [String] = []) {
        if let divert = diversion.get() { return divert(message, advice, true) }
        send(message, after: TextLine("warning: ", .yellow), advice: advice)
    }

    package static func error(_ error: TransitError) {
        guard writesJSONErrors.load(ordering: .relaxed) else {
            return send(error.message, after: TextLine("error: ", .red), advice: error.advice)
        }
        send(error.datum)
    }

    /// Writes one line of JSON.
    package static func send(_ datum: Datum) {
        let output = Output(to: .error)
        output.appendJSON(datum)
        output.append(ascii: "\n")
        try? output.flush()
    }

    private static func send(_ message: String, after label: TextLine, advice: [String] = []) {
        let terminal = Terminal(.error)
        // In a log, each message stays one line.
        let width = terminal.isInteractive ? terminal.width : nil
        let lines =
            TextLine.wrapping(message: message, after: label, to: width)
            + advice.flatMap { TextLine.wrapping(message: "  \($0)", after: TextLine(), to: width) }
        // A message that cannot be written has nowhere else to go.
        try? StandardStream.error.send(lines.map { $0.rendered(with: terminal.colors) + "\n" }.joined())
    }
}
