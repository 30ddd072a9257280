import Synchronization
import TransitSystem

/// The terminal's second screen, with the cursor hidden and the `Keyboard` listening. The shell gets its own back
/// however the program stops.
package struct AlternateScreen {
    private static let wasResumed: Atomic<Bool> = Atomic(false)
    /// SIGINT and SIGTERM are left to `Interruption`, after which the holder calls `leave`.
    private static let fatalSignals: [Int32] = [SIGHUP, SIGQUIT]

    package init() {
        // A static is made on first use, which must not happen inside a handler.
        Self.wasResumed.store(false, ordering: .relaxed)
        Keyboard.open()
        for number in Self.fatalSignals {
            Platform.handleSignal(number) { number in
                AlternateScreen.switchScreen(toAlternate: false)
                _exit(128 + number)
            }
        }
        Platform.handleSignal(SIGTSTP) { _ in
            AlternateScreen.switchScreen(toAlternate: false)
            // Resumed in the background by `bg`, the program must not take the screen, so it stops again.
            repeat { raise(SIGSTOP) } while AlternateScreen.isInBackground && Interruption.exitStatus == nil
            AlternateScreen.switchScreen(toAlternate: true)
            AlternateScreen.wasResumed.store(true, ordering: .relaxed)
        }
        Self.switchScreen(toAlternate: true)
    }

    /// Whether the program was suspended since the last call, which leaves the screen blank.
    package func takeWasResumed() -> Bool {
        Self.wasResumed.exchange(false, ordering: .relaxed)
    }

    /// Replaces what the screen shows. Clearing line by line, and not all at first, avoids a flicker.
    package func show(_ lines: [String]) throws {
        try StandardStream.output.send(
            "\u{1B}[H" + lines.map { "\u{1B}[2K" + $0 }.joined(separator: "\r\n") + "\u{1B}[J")
    }

    package func leave() {
        for number in Self.fatalSignals + [SIGTSTP] { signal(number, SIG_DFL) }
        Self.switchScreen(toAlternate: false)
    }

    private static var isInBackground: Bool {
        let owner = tcgetpgrp(STDOUT_FILENO)
        return owner >= 0 && owner != getpgrp()
    }

    /// Safe inside a signal handler.
    private static func switchScreen(toAlternate: Bool) {
        Keyboard.setListening(toAlternate)
        let codes: StaticString = toAlternate ? "\u{1B}[?1049h\u{1B}[?25l" : "\u{1B}[?25h\u{1B}[?1049l"
        _ = write(STDOUT_FILENO, codes.utf8Start, codes.utf8CodeUnitCount)
    }
}
