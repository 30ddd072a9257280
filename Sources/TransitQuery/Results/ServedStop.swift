import TransitModel

/// A stop or station with the routes that call there.
public struct ServedStop: Sendable {
    /// The stop or station.
    public let stop: Stop
    /// In the order of a list of routes.
    public let routes: [Route]
}
