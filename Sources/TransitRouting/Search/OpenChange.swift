import TransitStore

/// A change whose time is not known until the vehicle to be entered is.
struct OpenChange {
    /// When the rider would be ready if the change took no time.
    let earliest: ReadyTime
    let onward: [ChangeByVehicle.Onward]

    /// When the rider is ready for every vehicle.
    var readyForAll: ReadyTime {
        earliest.later(by: onward.reduce(mostSecondsIntoUnnamedTrips) { max($0, $1.slowestIntoTrip ?? 0) })
    }

    /// The longest that it takes into a trip that no case names.
    var mostSecondsIntoUnnamedTrips: Int {
        onward.reduce(onward.seconds(into: RuledVehicle())) { max($0, $1.slowestIntoRoute ?? 0) }
    }

    /// The soonest that the rider is ready for a trip that no case names.
    var soonestForUnnamedTrips: Int {
        earliest.time + onward.reduce(onward.seconds(into: RuledVehicle())) { min($0, $1.fastestIntoRoute ?? .max) }
    }

    func ready(for vehicle: RuledVehicle) -> ReadyTime {
        earliest.later(by: onward.seconds(into: vehicle))
    }

    func ready(forEveryRunOf route: RouteKey?) -> ReadyTime {
        let intoRoute = onward.seconds(into: RuledVehicle(routeKey: route))
        return earliest.later(by: onward.reduce(intoRoute) { max($0, $1.slowestIntoTrip ?? 0) })
    }
}

/// The open changes that lead to one stop in one round.
struct OpenChanges {
    /// A time before which none of them allows any vehicle.
    private(set) var soonest: Int = .max
    /// The same for those that the round has yet to ride from. Nil where there are none.
    var soonestWaiting: Int?
    /// Those that may allow trips which they do not name.
    var general: [OpenChange] = []
    /// By each trip that they name and may allow.
    var byTrip: [TripKey: [OpenChange]] = [:]

    /// Notes a new one's time. True where none was waiting before.
    mutating func wait(from time: Int) -> Bool {
        defer { (soonest, soonestWaiting) = (min(soonest, time), min(soonestWaiting ?? .max, time)) }
        return soonestWaiting == nil
    }
}

/// A change by vehicle, on its way through the runs of the lane that an arrival came by.
struct RunTrial {
    let change: ChangeByVehicle
    let arrival: ArrivalIndex
    /// Of the run to try next.
    var rank: Int
    /// Nil before the first.
    var tried: TriedRuns?
    var hasTriedUnnamedTrip: Bool = false
}

/// What the runs of a lane that have been tried for one change allow between them.
///
/// A rule may bar a run from a few trips. The next run is mostly barred from others, so the two leave nothing to gain.
struct TriedRuns {
    /// A time by which one of the runs has the rider ready for any vehicle but the `doubtful`.
    private var time: Int
    /// The trips that may take longer than that from every one of the runs.
    private var doubtful: [TripKey] = []

    init(first: OpenChange) {
        let seconds = first.mostSecondsIntoUnnamedTrips
        time = first.earliest.time + seconds
        for cases in first.onward where cases.slowestIntoTrip ?? 0 > seconds {
            for (trip, named) in cases.intoTrip where named.seconds > seconds { doubtful.append(trip) }
        }
    }

    /// A time by which one of the runs has the rider ready for any vehicle at all.
    var readyForAll: Int { doubtful.isEmpty ? time : .max }

    mutating func add(_ change: OpenChange) {
        guard !doubtful.isEmpty else { return }
        let seconds = change.mostSecondsIntoUnnamedTrips
        time = max(time, change.earliest.time + seconds)
        doubtful.removeAll { trip in change.onward.allSatisfy { $0.intoTrip[trip]?.seconds ?? 0 <= seconds } }
    }
}
