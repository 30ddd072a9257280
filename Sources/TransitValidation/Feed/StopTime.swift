import TransitModel

/// The part of a stop time that trips of one pattern share. It has no padding, since its bytes are its identity.
struct Call: BitwiseCopyable {
    /// Negative for a blank, as are the others.
    let distance: Double
    let stop: Int32
    let sequence: Int32
    /// An index into the timetable's `OnDemand` values.
    let onDemand: Int
}

/// Seconds from some start.
struct CallTimes: BitwiseCopyable {
    static var blank: Int32 { .min }

    let arrival: Int32
    let departure: Int32

    func shifted(by seconds: Int32) -> CallTimes {
        CallTimes(
            arrival: arrival == Self.blank ? arrival : arrival + seconds,
            departure: departure == Self.blank ? departure : departure + seconds)
    }
}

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
    let call: Call
    let times: CallTimes
    let onDemand: OnDemand?

    var sequence: Int { Int(call.sequence) }
    var stop: Text? { call.stop < 0 ? nil : Text(number: call.stop) }
    var distance: Double? { call.distance < 0 ? nil : call.distance }
    var arrival: Int? { times.arrival == CallTimes.blank ? nil : Int(times.arrival) }
    var departure: Int? { times.departure == CallTimes.blank ? nil : Int(times.departure) }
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
