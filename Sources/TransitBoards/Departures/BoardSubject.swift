import TransitModel
import TransitQuery
import TransitStore

/// What a board is about, for its title, its clock and its alerts.
public struct BoardSubject: Sendable {
    package let stops: [StoredStop]
    package let filter: TripFilter
    /// The names of its stations and lone stops, each once.
    public let stopNames: [String]
    /// Where the query names a place and no stop, or has a radius. The stops are then those around it.
    public let placeName: String?
    /// Whether it has several platforms that their names do not tell apart.
    public let platformsShareOneName: Bool
    /// Where the query names one.
    public let destinationName: String?
    /// When its window opens at its first stop. Nil for a service date, and where there are no stops.
    public let opensAt: Timestamp?
    /// Stops in different zones read a local time as different instants. These differ from the first.
    private let otherOpenings: [[String]: Int]

    init(_ board: DepartureBoard) throws {
        let schedule = board.schedule
        (stops, filter) = (board.stops.map(\.stop), board.filter)
        stopNames = try board.stops.compactMap { try schedule.stops.station(of: $0.stop).row.name }.uniqued()
        placeName = board.placeName
        let platformNames = board.stops.map(\.stop.row).filter { !$0.isStation }.map(\.name)
        platformsShareOneName = platformNames.count > 1 && Set(platformNames).count == 1
        destinationName = board.destination?.stops.first.map { $0.row.name ?? $0.row.id }
        opensAt = try board.windowStart.map {
            Timestamp(unixTime: $0, in: try schedule.zones[board.stops[0].stop.zoneKey])
        }
        otherOpenings = board.stops.reduce(into: [:]) { openings, entry in
            guard case .window(let window) = entry.period, window.lowerBound != board.windowStart else { return }
            openings[[entry.stop.row.feed, entry.stop.row.id]] = window.lowerBound
        }
    }

    /// The Unix time from which a row's wait counts.
    public func opening(for row: Departure) -> Int? {
        (otherOpenings.isEmpty ? nil : otherOpenings[[row.feed, row.stopID]]) ?? opensAt?.unixTime
    }
}
