import TransitExport
import TransitModel
import TransitQuery

/// Replaces the trips that start in a window by others at even gaps, in each direction and on each date that has some.
struct HeadwayEdit: Edit {
    /// A service, with its dates counted from another day where its trips lie on the other side of midnight.
    private struct MovedService: Hashable {
        let id: ExactText
        let days: Int
    }

    static let name: String = "headway"
    static let keys: [String] = TripSelection.keys + ["every"]

    private let selection: TripSelection
    private let headway: Int

    init(_ values: EditValues) throws {
        selection = try TripSelection(values)
        try selection.requireRoutes()
        headway = try values.headway()
    }

    func apply(to network: DraftNetwork) throws {
        var breaks = BlockBreaks()
        try selection.replace(on: selection.routes(in: network), in: network) { trip, _ in
            trip.isScheduled && !trip.departures.isEmpty
        } by: { trips, route, draft in
            try Self.directions(of: trips).flatMap { old in
                let (new, replaced) = try evenTrips(replacing: old, of: route, in: draft)
                for index in replaced.sorted() { breaks.add(replaced: old[index], in: route.feed.key) }
                return old.indices.filter { !replaced.contains($0) }.map { old[$0] } + new
            }
        }
        try breaks.apply(to: network)
    }

    /// A date often has several services, such as one for weekdays and one for school days. So new trips are planned
    /// for each set of services that run together, and not for each service.
    ///
    /// A trip that every such plan keeps is not replaced, and so keeps its id, its block and its transfers.
    private func evenTrips(replacing trips: [DraftTrip], of route: DraftRoute, in draft: FeedDraft) throws
        -> (new: [DraftTrip], replaced: Set<Int>)
    {
        let runs = trips.indices.flatMap { trip in
            trips[trip].departures.map { (trip: trip, seconds: $0, days: selection.window?.daysBefore($0) ?? 0) }
        }
        // The night is written as most of its trips have it: 00:30, or 24:30 of the date before.
        var usualDays = runs.grouped(by: \.days).max { $0.count < $1.count }?[0].days ?? 0
        if let window = selection.window, window.seconds.lowerBound + usualDays * Gregorian.secondsPerDay < 0 {
            usualDays = 0
        }
        let shift = usualDays * Gregorian.secondsPerDay
        let window = selection.window.map { $0.seconds.lowerBound + shift..<$0.seconds.upperBound + shift }

        let byService = runs.grouped { MovedService(id: trips[$0.trip].serviceID, days: $0.days) }
        let services = byService.map { MovedService(id: trips[$0[0].trip].serviceID, days: $0[0].days - usualDays) }
        let starts = zip(services, byService).map { service, runs in
            runs.map { EvenService.Start(trip: $0.trip, seconds: $0.seconds - service.days * Gregorian.secondsPerDay) }
        }
        let even = EvenService(for: trips, every: headway, within: window)
        let calendars = try services.map { try draft.calendar(ofService: $0.id).moved(byDays: $0.days) }
        var replaced = Set(trips.indices.filter { !trips[$0].frequencies.isEmpty })
        let kinds = KindsOfDay(among: calendars) { running in
            let old = running.flatMap { starts[$0] }
            let planned = even.starts(replacing: old)
            replaced.formUnion(Set(old).subtracting(planned).map(\.trip))
            return planned
        }
        let staying = Set(starts.joined().filter { !replaced.contains($0.trip) })
        let new: [DraftTrip] = try kinds.groups.flatMap { group -> [DraftTrip] in
            let added = group.kind.filter { !staying.contains($0) }
            guard !added.isEmpty else { return [] }
            let known = group.sameAs.flatMap { services[$0].days == 0 ? [services[$0].id] : nil }
            return try (known ?? group.calendars.map(draft.service(with:))).flatMap { service in
                try added.map { try draft.run(like: trips[$0.trip], of: route, on: service, leavingAt: $0.seconds) }
            }
        }
        return (new, replaced)
    }

    /// As statistics tell them apart: a trip with no `direction_id` goes by the commonest sequence of stops.
    private static func directions(of trips: [DraftTrip]) -> [[DraftTrip]] {
        func stations(of trip: DraftTrip) -> StationSequence<ExactText?> {
            StationSequence(trip.calls.map { ($0.stop?.stationID, $0.stop?.position) })
        }
        let ways = trips.grouped { trip in [trip.direction.map { ExactText("\($0)") }] + trip.calls.map { $0.stop?.id }
        }
        let main = ways.max { $0.count < $1.count }?[0] ?? trips[0]
        let mainDirection = main.direction ?? 0
        return ways.grouped { way in
            way[0].direction ?? (stations(of: way[0]).opposes(stations(of: main)) ? 1 - mainDirection : mainDirection)
        }.map { Array($0.joined()) }
    }
}

extension FeedDraft {
    /// A new trip, with an id that says what it is.
    func run(like model: DraftTrip, of route: DraftRoute, on service: ExactText, leavingAt seconds: Int) throws
        -> DraftTrip
    {
        var trip = model.run(leavingAt: seconds)
        let parts = [route.row.id, service.string, model.direction.map(String.init) ?? model.calls[0].stop?.id.string]
        trip.id = try newTripID(
            like: (parts.compactMap { $0 } + [ServiceTime.text(seconds: seconds)]).joined(separator: "-"))
        trip.serviceID = service
        return trip
    }
}
