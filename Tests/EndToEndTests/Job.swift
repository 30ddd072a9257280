import Foundation
import TestSupport
import Testing

/// A running process. Its streams go to files, so that it never waits for the test.
final class Job {
    private let identifier: pid_t
    private let streams: TemporaryFolder
    private let folder: TemporaryFolder
    private var status: Int32?

    init(_ program: String, _ arguments: [String], in folder: TemporaryFolder, environment: [String: String]) throws {
        self.folder = folder
        streams = try TemporaryFolder()
        try streams.write("out", [])
        try streams.write("err", [])
        // Foundation's Process hands on the signals that a test thread blocks, so that the child would not get them.
        var attributes = posix_spawnattr_t()
        var (none, all) = (sigset_t(), sigset_t())
        sigemptyset(&none)
        sigfillset(&all)
        posix_spawnattr_init(&attributes)
        defer { posix_spawnattr_destroy(&attributes) }
        posix_spawnattr_setsigmask(&attributes, &none)
        posix_spawnattr_setsigdefault(&attributes, &all)
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF))

        let launcher = #"cd "$1" && streams=$2 && shift 2 && exec "$@" </dev/null >"$streams/out" 2>"$streams/err""#
        let words = (["sh", "-c", launcher, "sh", folder.path, streams.path, program] + arguments).map { strdup($0) }
        let variables = environment.map { strdup("\($0)=\($1)") }
        defer { for text in words + variables { free(text) } }
        var identifier = pid_t()
        try #require(posix_spawn(&identifier, "/bin/sh", nil, &attributes, words + [nil], variables + [nil]) == 0)
        self.identifier = identifier
    }

    deinit {
        send(SIGKILL)
        if status == nil { waitpid(identifier, nil, 0) }
    }

    /// What it has written so far.
    var output: String { String(decoding: (try? streams.read("out")) ?? [], as: UTF8.self) }
    var errors: String { String(decoding: (try? streams.read("err")) ?? [], as: UTF8.self) }

    var isRunning: Bool {
        var raw: Int32 = 0
        if status == nil, waitpid(identifier, &raw, WNOHANG) == identifier {
            status = raw & 0x7F == 0 ? raw >> 8 : -(raw & 0x7F)
        }
        return status == nil
    }

    func send(_ signal: Int32) {
        if isRunning { kill(identifier, signal) }
    }

    /// The deadline only keeps a hang from lasting for ever.
    func wait(until condition: () -> Bool) throws {
        let deadline = ContinuousClock.now + .seconds(300)
        while !condition() {
            try #require(isRunning || condition(), "it ended first: \(errors)")
            try #require(ContinuousClock.now < deadline, "it hangs: \(errors)")
            usleep(2000)
        }
    }

    func wait() throws -> Outcome {
        try wait { !isRunning }
        return Outcome(status: status ?? 0, output: output, errors: errors)
    }
}
