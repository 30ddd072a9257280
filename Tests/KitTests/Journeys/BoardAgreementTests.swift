import Foundation
import TestSupport
import Testing
import TransitKit

/// Journeys and boards read one timetable, so they cannot contradict each other. `TRANSIT_THOROUGH=1` tries more.
struct BoardAgreementTests {
    private static let seeds = 0..<(ProcessInfo.processInfo.environment["TRANSIT_THOROUGH"] == nil ? 16 : 300)

    @Test(arguments: seeds, [false, true])
    func everyRideThatIsBoardedIsOnTheBoard(seed: Int, hasChanges: Bool) throws {
        var network = RandomNetwork(seed: seed)
        let feeds = try TestDatabase(network.feed)
        if seed % 7 < 2 { try feeds.unpack() }
        let evening = network.origin(ofDay: 0) + 23 * 3600
        let updates = hasChanges ? network.trips.compactMap { network.update(of: $0) } : []
        let messages = [try Proto.snapshot(at: evening, updates).decoded()]

        var legs: [Journey.Leg] = []
        for _ in 0..<12 {
            let (first, second) = (network.pick(network.trips), network.pick(network.trips))
            let ends = [first.calls[0], network.pick([first, second]).calls[1]].map { network.stops[$0.stop].id }
            var query = PlanQuery(from: .stop(ends[0]), to: .stop(ends[1]), at: .unixTime(evening))
            (query.leaveWithin, query.options.horizon) = (.seconds(4 * 3600), .seconds(6 * 3600))
            query.options.maxWalk = 0
            let found = try feeds.database.plan(query, realtime: messages).rows.flatMap(\.legs)
            for leg in found where !legs.contains(leg) { legs.append(leg) }
        }
        let boarded = legs.filter { $0.ride?.staysSeated == false }
        #expect(boarded.contains { hasChanges == ($0.ride?.status != .scheduled) })
        for leg in boarded {
            let (ride, stop) = try (#require(leg.ride), #require(leg.from.stop))
            let query = DepartureQuery(stop: stop.id, at: .unixTime(leg.departsAt.unixTime), within: .seconds(1))
            let rows = try feeds.database.departures(query, realtime: messages).rows.filter {
                $0.tripID == ride.tripID && $0.serviceDate == ride.serviceDate
                    && ![.cancelled, .skipped].contains($0.status)
            }
            let isListed = rows.contains { row in
                let time: Timestamp = row.expectedAt ?? row.scheduled.departsAt
                return time == leg.departsAt && row.delaySeconds == ride.departureDelaySeconds
            }
            #expect(isListed, "\(ride.tripID) from \(stop.id) at \(leg.departsAt)")
        }
    }
}

extension RandomNetwork {
    /// Any kind of news of a trip's first run, or none.
    fileprivate mutating func update(of trip: Trip) -> Proto? {
        let date = dates[trip.calls[0].departure > 12 * 3600 ? 0 : 1].replacing("-", with: "")
        func clock(_ seconds: Int) -> String { String(format: "%02d:%02d:00", seconds / 3600, seconds / 60 % 60) }
        func named(_ kind: Proto.TripKind? = nil) -> Proto {
            .trip(trip.id, date: date, start: clock(trip.calls[0].departure), kind: kind)
        }
        let (sequence, delay) = (number(0...trip.calls.count - 1), 60 * number(-5...40))
        switch number(0...12) {
        case 0, 1, 2: return .update(named(), delay: delay)
        case 3: return .update(named(), .stop(sequence: sequence, arrival: .event(delay: delay)))
        case 4: return .update(named(), .stop(sequence: sequence, kind: pick([.skipped, .noData])), delay: delay)
        case 5: return .update(named(pick([.cancelled, .deleted])))
        case 6: return .update(named(), .stop(sequence: sequence, assigned: stops[number(0...stops.count - 3)].id))
        case 7:
            let doors = Proto().int(3, number(0...1)).int(4, number(0...1))
            return .update(named(), Proto.stop(sequence: sequence).message(6, doors))
        case 8:
            let copy = Proto().text(1, "\(trip.id)-again").text(2, date).text(3, clock(trip.calls[0].departure + 420))
            return .update(named(.duplicated), delay: delay, properties: copy)
        default: return nil
        }
    }
}
