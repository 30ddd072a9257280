import Synchronization
import TransitKit
import TransitRendering
import TransitSystem

/// Shows how far long work has come, on standard error. Any thread may call it.
final class ProgressReporter: Sendable {
    private enum Style: String {
        case bar
        case json
        case none
    }

    private struct State {
        var started: ContinuousClock.Instant = .now
        var shown: ContinuousClock.Instant?
        var fraction: Double = 0
        var done: Int = 0
        var isOnScreen: Bool = false
    }

    private static let interval: Duration = .milliseconds(100)
    private static let eraseLine: String = "\r\u{1B}[K"
    private let style: Style
    private let state: Mutex<State> = Mutex(State())

    /// Takes its style from `--progress`.
    init(_ arguments: Arguments) {
        let showsBar = Console.isWatched && !Console.isQuiet
        style = arguments.text(.progress).flatMap(Style.init) ?? (showsBar ? .bar : .none)
    }

    /// Runs an import or a validation, and takes the bar off the screen however that ends.
    static func showing<Value>(_ arguments: Arguments, _ work: (ProgressReporter) throws -> Value) rethrows -> Value {
        let reporter = ProgressReporter(arguments)
        defer { reporter.finish() }
        return try work(reporter)
    }

    @Sendable func update(_ progress: ImportProgress) {
        let work = ProgressBar.Work.bytes(ofFile: progress.file)
        show(work, done: progress.completedBytes, total: progress.totalBytes, fraction: progress.fraction)
    }

    @Sendable func count(_ progress: MatrixProgress) {
        let (done, total) = (progress.completedOrigins, progress.totalOrigins)
        show(.items("origins"), done: done, total: total, fraction: Double(done) / Double(total))
    }

    /// Takes the bar off the screen until the next update.
    func hide() {
        state.withLock { state in
            if state.isOnScreen { try? StandardStream.error.send(Self.eraseLine) }
            state.isOnScreen = false
        }
    }

    /// Takes the bar off the screen. Call it before anything else is written, after a failure too.
    func finish() {
        hide()
        state.withLock { $0 = State() }
    }

    /// Writes a note in the midst of work, in place of any bar.
    @Sendable static func interject(_ note: String) {
        if StandardStream.error.isTerminal { try? StandardStream.error.send(eraseLine) }
        Console.note(note)
    }

    private func show(_ work: ProgressBar.Work, done: Int, total: Int, fraction: Double) {
        guard style != .none else { return }
        state.withLock { state in
            let now = ContinuousClock.now
            // A count that falls starts a new stage, such as the import after a download.
            if done < state.done { state.started = now }
            state.done = done
            let isDue = state.shown.map { now - $0 >= Self.interval } ?? true
            guard isDue || (fraction >= 1 && state.fraction < 1) else { return }
            state.shown = now
            state.fraction = min(1, max(state.fraction, fraction))
            if style == .json { return Self.sendJSON(work, fraction: state.fraction, done: done) }
            let bar = ProgressBar(work: work, done: done, total: total, seconds: (now - state.started) / .seconds(1))
            let terminal = Terminal(.error)
            let line = bar.line(width: (terminal.width ?? 80) - 1).rendered(with: terminal.colors)
            try? StandardStream.error.send("\r\(line)\u{1B}[K")
            state.isOnScreen = true
        }
    }

    private static func sendJSON(_ work: ProgressBar.Work, fraction: Double, done: Int) {
        let share = (key: "fraction", value: Datum.real((fraction * 10_000).rounded(.down) / 10_000))
        switch work {
        case .bytes(let file): Console.send(.object([("file", .text(file)), share, ("bytes", .integer(done))]))
        case .items(let noun): Console.send(.object([share, (noun, .integer(done))]))
        }
    }
}
