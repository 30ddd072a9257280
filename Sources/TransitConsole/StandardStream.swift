import TransitRendering
import TransitSystem

/// Standard output, standard error, or a file that is written as they are.
package struct StandardStream: Sendable {
    package static let output: StandardStream = StandardStream(descriptor: STDOUT_FILENO, name: "standard output")
    package static let error: StandardStream = StandardStream(descriptor: STDERR_FILENO, name: "standard error")

    private let descriptor: Int32
    private let name: String

    package var isTerminal: Bool { isatty(descriptor) == 1 }

    /// The terminal's size in cells, where there is a terminal and it knows.
    var size: (columns: Int, rows: Int)? {
        var size = winsize()
        guard ioctl(descriptor, UInt(TIOCGWINSZ), &size) == 0, size.ws_col > 0 else { return nil }
        return (Int(size.ws_col), Int(size.ws_row))
    }

    /// Sleeps, unless the far end is closed or a signal comes first. True means that nobody reads any more.
    package func waitForReaderToLeave(milliseconds: Int32) -> Bool {
        var request = pollfd(fd: descriptor, events: 0, revents: 0)
        return poll(&request, 1, milliseconds) > 0
    }

    /// Writes every byte. A signal ends a write that a full pipe holds up.
    func send(_ bytes: UnsafeRawBufferPointer) throws {
        guard let start = bytes.baseAddress else { return }
        var written = 0
        while written < bytes.count {
            let count = write(descriptor, start + written, bytes.count - written)
            let code = errno
            if count < 0 && code == EAGAIN {
                var request = pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0)
                poll(&request, 1, 50)
            } else if count < 0 && code != EINTR {
                throw SystemError("write to \(name)", code: code)
            }
            written += max(count, 0)
            if written < bytes.count && Interruption.exitStatus != nil { throw CancellationError() }
        }
    }

    package func send(_ text: String) throws {
        var text = text
        try text.withUTF8 { try send(UnsafeRawBufferPointer($0)) }
    }
}

extension StandardStream {
    /// The file must stay open for as long as this is used.
    package init(_ file: File, name: String) {
        self.init(descriptor: file.descriptor, name: name)
    }
}

extension Terminal {
    /// `$COLUMNS` may hold any number, and lines are padded to the width.
    private static let widest: Int = 10_000

    package init(_ stream: StandardStream) {
        let isInteractive = stream.isTerminal
        let size = isInteractive ? stream.size : nil
        let columns = size?.columns ?? Environment.value(of: "COLUMNS").flatMap { Int($0) } ?? 0
        let colors: Colors =
            if !isInteractive || Environment.value(of: "NO_COLOR") != nil || Environment.value(of: "TERM") == "dumb" {
                .none
            } else {
                ["truecolor", "24bit"].contains(Environment.value(of: "COLORTERM")) ? .full : .palette
            }
        self.init(
            isInteractive: isInteractive, colors: colors, width: columns > 0 ? min(columns, Self.widest) : nil,
            height: size.flatMap { $0.rows > 0 ? $0.rows : nil })
    }
}

/// Whoever reads standard output has had enough. The command ends quietly.
package struct ClosedPipe: Error {
    package init() {}
}

extension Output {
    package convenience init(to stream: StandardStream) {
        self.init(isCancelled: { Interruption.exitStatus != nil }) { bytes in
            do {
                try stream.send(bytes)
            } catch let error as SystemError where error.code == EPIPE {
                throw ClosedPipe()
            }
        }
    }
}
