/// How exact a time is. Later releases may add kinds.
public struct TimingKind: RawRepresentable, Sendable, Hashable, Codable, DatumConvertible {
    public let rawValue: String

    public init(rawValue: String) {
        self.rawValue = rawValue
    }

    /// The feed gives this time.
    public static let scheduled: TimingKind = TimingKind(rawValue: "scheduled")
    /// The feed leaves the time blank, so it is estimated from the stops before and after.
    public static let interpolated: TimingKind = TimingKind(rawValue: "interpolated")
    /// The feed promises only an interval between vehicles.
    public static let headway: TimingKind = TimingKind(rawValue: "headway")
}
