import Synchronization
import TransitSystem

/// One connection. It has a lock of its own, since one that all requests shared would take a tenth of their time.
final class Client: Sendable {
    struct Progress {
        /// When it connected, or its request or reply last began or ended.
        let since: ContinuousClock.Instant = .now
        /// Whether it is waiting for the server, and not the server for it.
        var isWaiting: Bool = false
        var unsentBytes: Int = 0
    }

    let socket: Int32
    let dropped: Cancellation = Cancellation()
    private let state: Mutex<Progress> = Mutex(Progress())

    init(socket: Int32) {
        self.socket = socket
    }

    var progress: Progress {
        get { state.withLock { $0 } }
        set { state.withLock { $0 = newValue } }
    }
}

/// The open connections. It keeps them within their limits by dropping the stalest, never by turning a newcomer away,
/// so that clients which dawdle cannot shut out one that is quick.
final class Clients: Sendable {
    private let limits: HTTPServer.Limits
    /// A client leaves before its socket is closed, so one that is in here is never another file's by now.
    private let open: Mutex<[Client]> = Mutex([])

    init(limits: HTTPServer.Limits) {
        self.limits = limits
    }

    /// Whether some request has not had all of its reply.
    var areBusy: Bool { open.withLock { $0.map(\.progress).contains { $0.isWaiting || $0.unsentBytes > 0 } } }

    func add(_ client: Client) {
        open.withLock { open in
            if open.count >= limits.connections { Self.drop(Self.stalest(of: open), from: &open) }
            open.append(client)
        }
    }

    func remove(_ client: Client) {
        open.withLock { $0.removeAll { $0 === client } }
    }

    func beginReply(to client: Client, bytes: Int) {
        client.progress = Client.Progress(unsentBytes: bytes)
        // A reply within its share needs no look at the others.
        guard bytes > limits.unsentBytes / limits.connections else { return }
        open.withLock { open in
            while open.reduce(0, { $0 + $1.progress.unsentBytes }) > limits.unsentBytes,
                let stalest = Self.stalest(of: open.filter { $0 !== client && $0.progress.unsentBytes > 0 })
            {
                Self.drop(stalest, from: &open)
            }
        }
    }

    /// The time counts for a whole request or reply, so that a byte now and then does not keep a connection.
    func dropSlow() {
        let earliest = ContinuousClock.now - limits.patience
        open.withLock { open in
            for client in open {
                let progress = client.progress
                if !progress.isWaiting, progress.since < earliest { Self.drop(client, from: &open) }
            }
        }
    }

    private static func stalest(of clients: [Client]) -> Client? {
        clients.min { $0.progress.since < $1.progress.since }
    }

    /// The connection's own thread then finds the socket at its end, and closes it.
    private static func drop(_ client: Client?, from open: inout [Client]) {
        guard let client else { return }
        open.removeAll { $0 === client }
        client.dropped.cancel()
        shutdown(client.socket, Int32(SHUT_RDWR))
    }
}
