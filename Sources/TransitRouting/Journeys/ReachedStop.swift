import TransitModel

/// A stop, and the soonest that a rider can be there.
public struct ReachedStop: Sendable, Equatable, ResultRow {
    /// The stop, or a station, which is reached as soon as any of its platforms.
    public var stop: Stop
    /// The earliest arrival, on the stop's clocks.
    public var arrivesAt: Timestamp
    /// Seconds from the start of the window, waiting included.
    public var travelSeconds: Int
    /// The fewest changes of vehicle that give this arrival.
    public var transfers: Int

    /// Makes one by hand, for a preview or a test.
    public init(stop: Stop, arrivesAt: Timestamp, travelSeconds: Int, transfers: Int) {
        self.stop = stop
        self.arrivesAt = arrivesAt
        self.travelSeconds = travelSeconds
        self.transfers = transfers
    }

    package static let fields: FieldList<ReachedStop> = [
        .lentPart(Stop.fields.usual) { row, field in field(row.stop) },
        .time("arrives_at") { $0.arrivesAt },
        .field("travel_seconds") { $0.travelSeconds },
        .field("transfers") { $0.transfers },
    ]
}

extension ReachedStop: Identifiable {
    public var id: ResultID { ResultID(stop.feed, stop.id) }
}
