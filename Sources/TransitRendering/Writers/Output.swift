/// The one buffer in front of a stream. Appending never fails; flushing may.
package final class Output {
    private static let flushSize: Int = 1 << 16
    private let isCancelled: () -> Bool
    private let send: (UnsafeRawBufferPointer) throws -> Void
    @exclusivity(unchecked) private var storage: UnsafeMutableRawBufferPointer = .allocate(
        byteCount: 4096, alignment: 1)
    @exclusivity(unchecked) private var count: Int = 0
    private var lastSent: UInt8?
    /// Makes way for the output, as by taking a progress bar off the screen.
    package var willSend: () -> Void = {}

    /// `isCancelled` is asked between the blocks of a long output.
    package init(isCancelled: @escaping () -> Bool = { false }, send: @escaping (UnsafeRawBufferPointer) throws -> Void)
    {
        self.isCancelled = isCancelled
        self.send = send
    }

    deinit {
        storage.deallocate()
    }

    package func append(_ byte: UInt8) {
        reserve(1)
        storage[count] = byte
        count += 1
    }

    package func append(ascii character: Unicode.Scalar) {
        append(UInt8(ascii: character))
    }

    package func append(_ bytes: UnsafeBufferPointer<UInt8>) {
        reserve(bytes.count)
        UnsafeMutableRawBufferPointer(rebasing: storage[count...]).copyMemory(from: UnsafeRawBufferPointer(bytes))
        count += bytes.count
    }

    package func append(_ bytes: [UInt8]) {
        bytes.withUnsafeBufferPointer { append($0) }
    }

    package func append(_ text: String) {
        var text = text
        text.withUTF8 { append($0) }
    }

    package func append(_ number: Int) {
        if number < 0 { append(ascii: "-") }
        var rest = number.magnitude
        var (digitCount, higher) = (1, rest / 10)
        while higher > 0 { (digitCount, higher) = (digitCount + 1, higher / 10) }
        reserve(digitCount)
        for place in (count..<count + digitCount).reversed() {
            storage[place] = UInt8(ascii: "0") + UInt8(rest % 10)
            rest /= 10
        }
        count += digitCount
    }

    package func append(spaces: Int) {
        reserve(spaces)
        UnsafeMutableRawBufferPointer(rebasing: storage[count..<count + spaces])
            .initializeMemory(as: UInt8.self, repeating: UInt8(ascii: " "))
        count += spaces
    }

    package func append(_ line: Line, on terminal: Terminal) throws {
        append(line.rendered(with: terminal.colors))
        append(ascii: "\n")
        try flushIfFull()
    }

    /// Ends a line that a failure has cut short, so that the message begins on its own.
    package func endLine() {
        if let last = count > 0 ? storage[count - 1] : lastSent, last != UInt8(ascii: "\n") { append(ascii: "\n") }
    }

    /// The bytes that `body` appends, which are then taken back.
    package func capture(_ body: () -> Void) -> [UInt8] {
        let start = count
        body()
        defer { count = start }
        return Array(storage[start..<count])
    }

    package func flushIfFull() throws {
        guard count >= Self.flushSize else { return }
        if isCancelled() { throw CancellationError() }
        try flush()
    }

    package func flush() throws {
        defer { count = 0 }
        willSend()
        if count > 0 { lastSent = storage[count - 1] }
        try send(UnsafeRawBufferPointer(rebasing: storage[..<count]))
    }

    @inline(__always)
    private func reserve(_ extra: Int) {
        if count + extra > storage.count { grow(to: 2 * (count + extra)) }
    }

    private func grow(to capacity: Int) {
        let larger = UnsafeMutableRawBufferPointer.allocate(byteCount: capacity, alignment: 1)
        larger.copyMemory(from: UnsafeRawBufferPointer(rebasing: storage[..<count]))
        storage.deallocate()
        storage = larger
    }
}
