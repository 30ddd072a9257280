import TransitExport
import TransitModel
import TransitQuery

/// Takes out trips, or with a stop, their calls there. The stop itself stays, as a place to walk from.
struct RemoveEdit: Edit {
    static let name: String = "remove"
    static let keys: [String] = TripSelection.keys + ["stop"]

    private let selection: TripSelection
    private let stops: [String]

    init(_ values: EditValues) throws {
        selection = try TripSelection(values)
        stops = try values.texts("stop")
        guard selection.namesRoutes || !stops.isEmpty else {
            throw EditValues.missing("route", as: #""M5", or give a "mode", an "agency" or a "stop""#)
        }
    }

    func apply(to network: DraftNetwork) throws {
        let routes = try selection.routes(in: network)
        guard !stops.isEmpty else {
            return try selection.replace(on: routes, in: network, where: { _, _ in true }, by: { _, _, _ in [] })
        }
        for name in stops { try TransitError.about(key: "stop") { try removeCalls(at: name, on: routes, in: network) } }
    }

    private func removeCalls(at name: String, on routes: [DraftRoute], in network: DraftNetwork) throws {
        let closed = try selection.stops(named: name, on: routes, in: network)
        // Most routes never come here, and need not be read.
        let calling = Set(try closed.routes(in: network.schedule).map { try network.route($0).identity })
        let concerned = try routes.filter {
            try calling.contains($0.identity) || network.draft(of: $0.feed).isRevised(route: $0.id)
        }
        try selection.replace(on: concerned.isEmpty ? routes : concerned, in: network, that: "calls at \"\(name)\"") {
            trip, feed in
            trip.calls.contains { closed.has($0, in: feed) }
        } by: { trips, route, _ in
            trips.compactMap { whole in
                var trip = whole
                trip.removeCalls { closed.has($0, in: route.feed.key) }
                return trip.calls.count > 1 ? trip : nil
            }
        }
    }
}
