import TransitModel

/// What realtime messages say of a vehicle at a stop. Later releases may add values.
public struct LiveStatus: RawRepresentable, Sendable, Hashable, Codable, DatumConvertible {
    public let rawValue: String

    public init(rawValue: String) {
        self.rawValue = rawValue
    }

    /// Nothing is predicted.
    public static let scheduled: LiveStatus = LiveStatus(rawValue: "scheduled")
    /// There is a prediction.
    public static let live: LiveStatus = LiveStatus(rawValue: "live")
    /// On a recorded day, the vehicle was seen at other stops, from which its time here is worked out.
    public static let estimated: LiveStatus = LiveStatus(rawValue: "estimated")
    /// The whole trip will not run.
    public static let cancelled: LiveStatus = LiveStatus(rawValue: "cancelled")
    /// The trip runs, but passes this stop.
    public static let skipped: LiveStatus = LiveStatus(rawValue: "skipped")
    /// The trip is not in the schedule.
    public static let added: LiveStatus = LiveStatus(rawValue: "added")
}
