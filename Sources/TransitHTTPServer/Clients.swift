import Synchronization
import TransitSystem

/// The open connections, by their sockets. It keeps them within their limits by dropping the stalest, never by turning
/// a newcomer away, so that clients which dawdle cannot shut out one that is quick.
final class Clients: Sendable {
    private struct Client {
        /// When it connected, or its request or reply last began or ended.
        var since: ContinuousClock.Instant = .now
        /// Whether it is waiting for the server, and not the server for it.
        var isWaiting: Bool = false
        var unsentBytes: Int = 0
        let dropped: Cancellation = Cancellation()
    }

    private let limits: HTTPServer.Limits
    /// A socket leaves before it is closed, so one that is in here is never another file's by now.
    private let open: Mutex<[Int32: Client]> = Mutex([:])

    init(limits: HTTPServer.Limits) {
        self.limits = limits
    }

    /// Whether some request has not had all of its reply.
    var areBusy: Bool { open.withLock { $0.values.contains { $0.isWaiting || $0.unsentBytes > 0 } } }

    func add(_ socket: Int32) {
        open.withLock { open in
            if open.count >= limits.connections { Self.dropStalest(in: &open) { _ in true } }
            open[socket] = Client()
        }
    }

    func remove(_ socket: Int32) {
        open.withLock { $0[socket] = nil }
    }

    /// Gives the flag that is raised if the connection is dropped. Nil means that it has been.
    func beginRequest(on socket: Int32) -> Cancellation? {
        open.withLock { open in
            open[socket]?.since = .now
            open[socket]?.isWaiting = true
            return open[socket]?.dropped
        }
    }

    func beginReply(on socket: Int32, bytes: Int) {
        open.withLock { open in
            // A reply within its share needs no sum, which would cost every board a look at all connections.
            while bytes > limits.unsentBytes / limits.connections,
                open.values.reduce(bytes, { $0 + $1.unsentBytes }) > max(bytes, limits.unsentBytes)
            {
                Self.dropStalest(in: &open) { $0.unsentBytes > 0 }
            }
            open[socket]?.since = .now
            open[socket]?.isWaiting = false
            open[socket]?.unsentBytes = bytes
        }
    }

    func endReply(on socket: Int32) {
        open.withLock { open in
            open[socket]?.since = .now
            open[socket]?.unsentBytes = 0
        }
    }

    /// The time counts for a whole request or reply, so that a byte now and then does not keep a connection.
    func dropSlow() {
        let earliest = ContinuousClock.now - limits.patience
        open.withLock { open in
            for (socket, client) in open where !client.isWaiting && client.since < earliest {
                Self.drop(socket, from: &open)
            }
        }
    }

    private static func dropStalest(in open: inout [Int32: Client], where qualifies: (Client) -> Bool) {
        guard let stalest = open.filter({ qualifies($0.value) }).min(by: { $0.value.since < $1.value.since }) else {
            return
        }
        drop(stalest.key, from: &open)
    }

    /// The connection's own thread then finds the socket at its end, and closes it.
    private static func drop(_ socket: Int32, from open: inout [Int32: Client]) {
        open.removeValue(forKey: socket)?.dropped.cancel()
        shutdown(socket, Int32(SHUT_RDWR))
    }
}
