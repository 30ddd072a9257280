import TransitQuery

/// The networks that were last searched. The schedule keeps it, and so drops it when the database changes.
final class NetworkCache {
    private static let capacity: Int = 4

    /// The last used comes last.
    private var networks: [Network] = []

    func network(for settings: NetworkSettings, make: () throws -> Network) rethrows -> Network {
        let network = try networks.first { $0.settings == settings } ?? make()
        networks = networks.filter { $0 !== network }.suffix(Self.capacity - 1) + [network]
        return network
    }
}
