import TransitModel

/// How a message names a trip.
struct TripDescriptor: Sendable {
    enum TripRelationship: Int {
        case scheduled = 0
        case added = 1
        case unscheduled = 2
        case cancelled = 3
        case replacement = 5
        case duplicated = 6
        case deleted = 7
        case new = 8
    }

    var tripID: String?
    var routeID: String?
    var direction: Int?
    var start: TripStart = TripStart()
    /// Nil for a value from a later version of the reference.
    var relationship: TripRelationship? = .scheduled
    /// Whether it has a `modified_trip`, which names a trip by way of a detour. Detours are not read.
    var isModified: Bool = false

    /// Whether it means one trip or one run, and not all those of a route.
    var namesTrip: Bool { tripID != nil || start.seconds != nil || isModified }

    /// Whether it claims to be a trip of the schedule, and not one on top of it.
    var isInSchedule: Bool {
        switch relationship {
        case .scheduled, .cancelled, .deleted, .replacement: true
        case .added, .new, .duplicated, .unscheduled, nil: false
        }
    }

    mutating func merge(_ message: WireReader) throws(WireError) {
        var message = message
        while let field = try message.next() {
            switch field {
            case (1, .bytes(let value)): tripID = value.trimmed.text
            case (2, .bytes(let value)): start.timeText = value.trimmed.text
            case (3, .bytes(let value)): start.dateText = value.trimmed.text
            case (4, .varint(let value)): relationship = TripRelationship(rawValue: value.int32)
            case (5, .bytes(let value)): routeID = value.trimmed.text
            case (6, .varint(let value)): direction = value.uint32
            case (7, .bytes): isModified = true
            default: break
            }
        }
    }
}

/// A `start_date` and a `start_time`. One that cannot be read counts as absent.
struct TripStart: Sendable {
    var dateText: String?
    var timeText: String?

    /// It is read as `20260511` or as `2026-05-11`.
    var date: CivilDate? {
        guard let dateText else { return nil }
        return Int(dateText).flatMap(CivilDate.init(gtfs:)) ?? CivilDate(dateText)
    }

    /// From the service date's origin.
    var seconds: Int? { timeText.flatMap(ServiceTime.seconds) }
}
