import TransitModel
import TransitQuery
import TransitStore

// Why a rider gets nowhere from one place.
extension Router {
    /// Nil where some vehicle calls within the Unix times.
    func hintForNoService(at end: JourneyEnd, during times: Range<Int>, listsArrivals: Bool, offersTime: Bool = false)
        throws -> String?
    {
        let stops = try end.walks.map { try stop($0.stop) }
        let scanner = EventScanner(schedule, filter: lines.filter, listsArrivals: listsArrivals)
        guard try !scanner.hasEvent(at: stops, within: times) else { return nil }
        return try scanner.hint(at: stops, within: times, offeringAnotherTime: offersTime)
    }

    func hintForNoRides(from origin: JourneyEnd, during times: Range<Int>) throws -> String {
        let reason = try hintForNoService(at: origin, during: times, listsArrivals: false)
        return "no ride fits in the window" + (reason.map { "; \($0)" } ?? "")
    }

    /// Nil unless the rider can get to no stop from the place.
    func hintForNoStops(at end: JourneyEnd) throws -> String? {
        guard end.walks.isEmpty else { return nil }
        guard case .point(let point) = end.locations[0] else {
            return "\(setting: .usesWheelchair) rules out every way to the street, "
                + "as each has steps or an entrance that is marked as not accessible"
        }
        func hasStops(changing change: (inout WalkSettings) -> Void) throws -> Bool {
            try !JourneyEnd([.point(point)], going: .forward, footpaths: changingWalks(change).footpaths).walks.isEmpty
        }
        let meters = footpaths.settings.maxMeters
        let (limit, remedy) = (Notation.text(meters: meters), "\(setting: .maxWalk) allows a longer walk")
        if footpaths.settings.avoidsSteps, try hasStops(changing: { $0.avoidsSteps = false }) {
            return "\(setting: .usesWheelchair) rules out the ways to the stops within \(limit), "
                + "as each has steps or an entrance that is marked as not accessible; \(remedy)"
        }
        if footpaths.streets != nil, try hasStops(changing: { $0.followsStreets = false }) {
            return "no stop is within \(limit) along the streets; \(remedy)"
        }
        let area = AreaSearch(schedule)
        if let (stop, distance) = try area.nearestStop(to: point, in: scope), distance <= meters {
            return "no entrance of \(stop.row.name ?? stop.row.id) is within \(limit); \(remedy)"
        }
        return try area.hintForNoStops(within: meters, of: point, in: scope) + "; \(remedy)"
    }
}

extension Notation {
    /// A duration as an option would give it: `90s`, `20m` or `24h`.
    static func text(seconds: Int) -> String {
        seconds % 60 != 0 ? "\(seconds)s" : seconds % 3600 != 0 ? "\(seconds / 60)m" : "\(seconds / 3600)h"
    }
}
