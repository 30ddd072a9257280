import TransitSystem

/// The one buffer in front of a stream. Appending never fails; flushing may.
package final class Output {
    private static let flushSize: Int = 1 << 16
    private let isCancelled: () -> Bool
    private let send: (UnsafeRawBufferPointer) throws -> Void
    private let buffer: ByteBuffer = ByteBuffer()
    private var lastSent: UInt8?
    /// Makes way for the output, as by taking a progress bar off the screen.
    package var willSend: () -> Void = {}

    /// `isCancelled` is asked between the blocks of a long output.
    package init(isCancelled: @escaping () -> Bool = { false }, send: @escaping (UnsafeRawBufferPointer) throws -> Void)
    {
        self.isCancelled = isCancelled
        self.send = send
    }

    package func append(_ byte: UInt8) {
        buffer.append(byte)
    }

    package func append(ascii character: Unicode.Scalar) {
        append(UInt8(ascii: character))
    }

    package func append(_ bytes: UnsafeBufferPointer<UInt8>) {
        buffer.append(UnsafeRawBufferPointer(bytes))
    }

    package func append(_ bytes: [UInt8]) {
        bytes.withUnsafeBufferPointer { append($0) }
    }

    package func append(_ text: String) {
        buffer.append(text)
    }

    package func append(_ number: Int) {
        buffer.append(decimal: number)
    }

    package func append(spaces: Int) {
        buffer.append(repeating: UInt8(ascii: " "), count: spaces)
    }

    package func append(_ line: TextLine, on terminal: Terminal) throws {
        append(line.rendered(with: terminal.colors))
        append(ascii: "\n")
        try flushIfFull()
    }

    /// Ends a line that a failure has cut short, so that the message begins on its own.
    package func endLine() {
        if let last = buffer.bytes.last ?? lastSent, last != UInt8(ascii: "\n") { append(ascii: "\n") }
    }

    /// The bytes that `body` appends, which are then taken back.
    package func capture(_ body: () -> Void) -> [UInt8] {
        let start = buffer.count
        body()
        defer { buffer.removeLast(buffer.count - start) }
        return Array(buffer.bytes[start...])
    }

    package func flushIfFull() throws {
        guard buffer.count >= Self.flushSize else { return }
        if isCancelled() { throw CancellationError() }
        try flush()
    }

    package func flush() throws {
        defer { buffer.removeAll() }
        willSend()
        lastSent = buffer.bytes.last ?? lastSent
        try send(buffer.bytes)
    }

}
