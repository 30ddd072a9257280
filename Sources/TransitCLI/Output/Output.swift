import TransitSystem

/// Whoever reads standard output has had enough. The command ends quietly.
struct ClosedPipe: Error {}

/// The one buffer in front of standard output. Appending never fails; flushing may.
final class Output {
    private static let flushSize: Int = 1 << 16
    private let stream: StandardStream
    @exclusivity(unchecked) private var storage: UnsafeMutableRawBufferPointer = .allocate(
        byteCount: 4096, alignment: 1)
    @exclusivity(unchecked) private var count: Int = 0
    private var lastSent: UInt8?
    /// Makes way for the output, as by taking a progress bar off the screen.
    var willSend: () -> Void = {}

    init(to stream: StandardStream = .output) {
        self.stream = stream
    }

    deinit {
        storage.deallocate()
    }

    func append(_ byte: UInt8) {
        reserve(1)
        storage[count] = byte
        count += 1
    }

    func append(ascii character: Unicode.Scalar) {
        append(UInt8(ascii: character))
    }

    func append(_ bytes: UnsafeBufferPointer<UInt8>) {
        reserve(bytes.count)
        UnsafeMutableRawBufferPointer(rebasing: storage[count...]).copyMemory(from: UnsafeRawBufferPointer(bytes))
        count += bytes.count
    }

    func append(_ bytes: [UInt8]) {
        bytes.withUnsafeBufferPointer { append($0) }
    }

    func append(_ text: String) {
        var text = text
        text.withUTF8 { append($0) }
    }

    func append(_ number: Int) {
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

    func append(spaces: Int) {
        reserve(spaces)
        UnsafeMutableRawBufferPointer(rebasing: storage[count..<count + spaces])
            .initializeMemory(as: UInt8.self, repeating: UInt8(ascii: " "))
        count += spaces
    }

    func append(_ line: Line, on terminal: Terminal) throws {
        append(line.rendered(with: terminal.colors))
        append(ascii: "\n")
        try flushIfFull()
    }

    /// Ends a line that a failure has cut short, so that the message begins on its own.
    func endLine() {
        if let last = count > 0 ? storage[count - 1] : lastSent, last != UInt8(ascii: "\n") { append(ascii: "\n") }
    }

    /// The bytes that `body` appends, which are then taken back.
    func capture(_ body: () -> Void) -> [UInt8] {
        let start = count
        body()
        defer { count = start }
        return Array(storage[start..<count])
    }

    func flushIfFull() throws {
        guard count >= Self.flushSize else { return }
        if Interruption.exitStatus != nil { throw CancellationError() }
        try flush()
    }

    func flush() throws {
        defer { count = 0 }
        willSend()
        if count > 0 { lastSent = storage[count - 1] }
        do {
            try stream.send(UnsafeRawBufferPointer(rebasing: storage[..<count]))
        } catch let error as SystemError where error.code == EPIPE {
            throw ClosedPipe()
        }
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
