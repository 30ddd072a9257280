import TransitSystem

/// The keys of the terminal on standard input, read as they are pressed.
package enum Keyboard {
    /// The terminal's own settings. They are set once, before any signal handler that reads them is installed.
    nonisolated(unsafe) private static var usualSettings: termios?

    package static var isOpen: Bool { usualSettings != nil }

    /// Does nothing where standard input is not the terminal that this program has in the foreground.
    static func open() {
        var settings = termios()
        let isOurs = tcgetpgrp(STDIN_FILENO) == getpgrp() && tcgetattr(STDIN_FILENO, &settings) == 0
        usualSettings = isOurs ? settings : nil
    }

    /// While it listens, keys are not echoed and need no Enter. Safe inside a signal handler.
    static func setListening(_ isListening: Bool) {
        guard var settings = usualSettings, tcgetpgrp(STDIN_FILENO) == getpgrp() else { return }
        if isListening { settings.c_lflag &= ~tcflag_t(ICANON | ECHO) }
        tcsetattr(STDIN_FILENO, TCSANOW, &settings)
    }

    /// What has been typed since the last call. It never waits.
    package static func readKeys() -> String {
        var request = pollfd(fd: STDIN_FILENO, events: Int16(POLLIN), revents: 0)
        guard isOpen, poll(&request, 1, 0) > 0 else { return "" }
        let most = 64
        return String(unsafeUninitializedCapacity: most) { max(0, read(STDIN_FILENO, $0.baseAddress, most)) }
    }
}
