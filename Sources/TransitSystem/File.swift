import Synchronization

/// An open file descriptor, closed when the last reference goes.
package final class File: Sendable {
    package let descriptor: Int32
    package let path: String
    private let isClosed: Atomic<Bool> = Atomic(false)

    package init(path: String, flags: Int32 = O_RDONLY) throws {
        descriptor = open(path, flags | O_CLOEXEC, 0o666)
        self.path = path
        guard descriptor >= 0 else { throw SystemError("\(flags & O_CREAT == 0 ? "open" : "create") \(path)") }
    }

    /// Creates a file that must not exist yet.
    package convenience init(creating path: String) throws {
        try self.init(path: path, flags: O_RDWR | O_CREAT | O_EXCL)
    }

    /// Opens a second descriptor for one that stays its owner's, such as standard input.
    package init(duplicating original: Int32, name: String) throws {
        descriptor = fcntl(original, F_DUPFD_CLOEXEC, 0)
        path = name
        guard descriptor >= 0 else { throw SystemError("open \(name)") }
    }

    deinit {
        closeNow()
    }

    /// For a file that is about to become a database. Closing any descriptor of a file drops all the locks that this
    /// process has on it, so that has to happen before a query can open it. Only `path` may be used afterwards.
    package func closeNow() {
        if descriptor >= 0, !isClosed.exchange(true, ordering: .relaxed) { close(descriptor) }
    }

    /// Reads some bytes. Zero means the end of the file.
    package func read(into buffer: UnsafeMutableRawBufferPointer) throws -> Int {
        try retrying("read") { systemRead(descriptor, buffer.baseAddress, buffer.count) }
    }

    package func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws -> Int {
        try retrying("read") { pread(descriptor, buffer.baseAddress, buffer.count, off_t(offset)) }
    }

    /// Reads to the end. Nil means that there are more than `limit` bytes.
    package func readAll(limit: Int, cancellation: Cancellation? = nil) throws -> [UInt8]? {
        var bytes: [UInt8] = []
        var status = stat()
        if fstat(descriptor, &status) == 0 { bytes.reserveCapacity(min(Int(status.st_size), limit)) }
        return try withUnsafeTemporaryAllocation(byteCount: 1 << 16, alignment: 1) { buffer in
            while true {
                if let cancellation { try waitForInput(cancellation: cancellation) }
                let count = try read(into: buffer)
                guard count > 0 else { return bytes }
                guard bytes.count + count <= limit else { return nil }
                bytes.append(contentsOf: buffer[..<count])
            }
        }
    }

    /// Waits until a pipe or terminal has something to read, for as long as the work is wanted.
    package func waitForInput(cancellation: Cancellation) throws {
        var request = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
        repeat { try cancellation.check() } while poll(&request, 1, 50) <= 0
    }

    package func write(_ bytes: UnsafeRawBufferPointer) throws {
        guard let start = bytes.baseAddress else { return }
        var written = 0
        while written < bytes.count {
            written += try retrying("write") { systemWrite(descriptor, start + written, bytes.count - written) }
        }
    }

    package func write(_ bytes: [UInt8]) throws {
        try bytes.withUnsafeBytes(write)
    }

    package func startWriteback() {
        Platform.startWriteback(of: descriptor)
    }

    /// Returns once the file's content is on the disk.
    package func synchronize() throws {
        _ = try retrying("write") { Int(Platform.synchronize(descriptor)) }
    }

    package enum LockOutcome {
        case taken, heldByAnother, unsupported
    }

    /// Tries for an advisory lock that lasts until the file is closed.
    package func tryLock() -> LockOutcome {
        if flock(descriptor, LOCK_EX | LOCK_NB) == 0 { return .taken }
        return errno == EWOULDBLOCK ? .heldByAnother : .unsupported
    }

    private func retrying(_ verb: String, _ call: () -> Int) throws -> Int {
        while true {
            let result = call()
            if result >= 0 { return result }
            let code = errno
            if code != EINTR { throw SystemError("\(verb) \(path)", code: code) }
        }
    }
}

// Inside `File`, its own methods hide the C functions of the same names.
private func systemRead(_ descriptor: Int32, _ buffer: UnsafeMutableRawPointer?, _ count: Int) -> Int {
    read(descriptor, buffer, count)
}

private func systemWrite(_ descriptor: Int32, _ buffer: UnsafeRawPointer, _ count: Int) -> Int {
    write(descriptor, buffer, count)
}

/// A failed system call.
package struct SystemError: Error, CustomStringConvertible {
    /// What was being done, worded to follow "cannot": `read feed.zip`.
    package let action: String
    package let code: Int32

    package init(_ action: String, code: Int32 = errno) {
        self.action = action
        self.code = code
    }

    package var description: String { "cannot \(action): \(String(cString: strerror(code)))" }
}
