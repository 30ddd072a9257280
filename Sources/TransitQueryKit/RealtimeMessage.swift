import TransitRealtime
import TransitStore
import TransitSystem

/// One GTFS-Realtime snapshot: trip updates, vehicle positions, alerts, or any mix of them.
///
/// It is laid over the schedule by the queries that it is passed to, and never stored.
public struct RealtimeMessage: Sendable {
    package static let mostBytes: Int = FeedMessage.mostBytes

    package var content: FeedMessage

    /// Decodes a message in protobuf form. `name` is what errors and warnings call it.
    public init(bytes: some Sequence<UInt8>, name: String = "the message") throws {
        content = try FeedMessage(decoding: Array(bytes), name: name)
    }

    /// Reads a message from a file.
    public init(contentsOfFile path: String) throws {
        try self.init(name: path, cancellation: Cancellation()) { try File(path: path) }
    }

    /// Reads a file or a pipe to its end.
    package init(name: String, cancellation: Cancellation, opening open: () throws -> File) throws {
        let bytes = try TransitError.explainingSystemErrors {
            try open().readAll(limit: Self.mostBytes, cancellation: cancellation)
        }
        guard let bytes else { throw FeedMessage.tooLarge(name) }
        content = try FeedMessage(decoding: bytes, name: name)
    }

    /// Whether it has any trip update.
    public var hasTripUpdates: Bool { content.hasTripUpdates }
    /// Whether it has any alert.
    public var hasAlerts: Bool { content.hasAlerts }
    /// Whether it has any vehicle position.
    public var hasVehicles: Bool { content.hasVehicles }

    /// Whether it was made too long before a Unix time to be taken for the present.
    public func isStale(at time: Int) -> Bool {
        timestamp.map { time - $0 > RealtimeReport.freshSeconds } ?? false
    }

    /// The Unix time at which the snapshot was made. Nil where it does not say.
    public var timestamp: Int? { content.timestamp }
}
