import TransitModel

/// How the way of a walk is known. Later releases may add values.
public struct WalkKind: RawRepresentable, Sendable, Hashable, Codable, DatumConvertible {
    public let rawValue: String

    public init(rawValue: String) {
        self.rawValue = rawValue
    }

    /// A straight line, which knows nothing of rivers or fences.
    public static let straight: WalkKind = WalkKind(rawValue: "straight")
    /// Along the stored streets.
    public static let streets: WalkKind = WalkKind(rawValue: "streets")
    /// Along the pathways of a station.
    public static let pathways: WalkKind = WalkKind(rawValue: "pathways")
}
