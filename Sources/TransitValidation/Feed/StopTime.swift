import TransitFeedIO
import TransitModel

/// The fields of a stop time that only on-demand service has.
struct OnDemand: Hashable {
    let locationGroup: Text?
    let location: Text?
    let windowStart: Int?
    let windowEnd: Int?
    let pickupBookingRule: Text?
    let dropOffBookingRule: Text?
    /// As they were written.
    let pickupType: Int?
    let dropOffType: Int?

    /// Nil for a row that has none of them.
    @inline(__always)
    init?(_ row: Row) {
        guard
            row.has(.startPickupDropOffWindow) || row.has(.endPickupDropOffWindow) || row.has(.locationGroupId)
                || row.has(.locationId) || row.has(.pickupBookingRuleId) || row.has(.dropOffBookingRuleId)
        else { return nil }
        (locationGroup, location) = (row.text(.locationGroupId), row.text(.locationId))
        (windowStart, windowEnd) = (row.int(.startPickupDropOffWindow), row.int(.endPickupDropOffWindow))
        (pickupBookingRule, dropOffBookingRule) = (row.text(.pickupBookingRuleId), row.text(.dropOffBookingRuleId))
        (pickupType, dropOffType) = (row.int(.pickupType), row.int(.dropOffType))
    }

    var hasWindow: Bool { windowStart != nil || windowEnd != nil }
    var pickup: BoardingChoice? { BoardingChoice(rawValue: pickupType ?? 0) }
    var dropOff: BoardingChoice? { BoardingChoice(rawValue: dropOffType ?? 0) }
    var windowStartText: String { ServiceTime.text(seconds: windowStart ?? 0) }
    var windowEndText: String { ServiceTime.text(seconds: windowEnd ?? 0) }
}

/// A row of stop_times.txt, put together again from its trip's pattern and timing.
struct StopTime {
    let trip: Text
    let line: Int
    let call: PatternCall
    let times: CallTimes
    let onDemand: OnDemand?

    var sequence: Int { call.sequence }
    var stop: Text? { call.stop < 0 ? nil : Text(number: call.stop) }
    var distance: Double? { call.distance.isNaN ? nil : call.distance }
    var arrival: Int? { times.arrival < 0 ? nil : Int(times.arrival) }
    var departure: Int? { times.departure < 0 ? nil : Int(times.departure) }
    var arrivalText: String? { arrival.map(ServiceTime.text(seconds:)) }
    var departureText: String? { departure.map(ServiceTime.text(seconds:)) }

    /// What it has in one of the fields that refer to other files.
    func text(_ field: Field) -> Text? {
        switch field {
        case .tripId: trip
        case .stopId: stop
        case .locationGroupId: onDemand?.locationGroup
        case .locationId: onDemand?.location
        case .pickupBookingRuleId: onDemand?.pickupBookingRule
        case .dropOffBookingRuleId: onDemand?.dropOffBookingRule
        default: nil
        }
    }
}
