/// What a message predicts for one run of a trip.
struct TripUpdate: Sendable {
    /// What differs from the schedule. Only a duplicate has an id and a start here.
    struct Properties {
        var tripID: String?
        var start: TripStart = TripStart()
        var headsign: String?
        var shortName: String?
    }

    private static let mostStops: Int = 10_000

    var entityID: String?
    private(set) var trip: TripDescriptor = TripDescriptor()
    private(set) var properties: Properties = Properties()
    private(set) var vehicle: VehicleDescriptor = VehicleDescriptor()
    private(set) var timestamp: Int?
    /// Holds from the first stop until a stop update says otherwise.
    private(set) var delay: Int?
    /// Whether any stop update gives a time, and not only a delay.
    private(set) var hasTimes: Bool = false
    /// Whether it gives a delay, for the trip or at any stop.
    private(set) var hasDelays: Bool = false
    /// Whether any stop update moves its call to another stop.
    private(set) var assignsStops: Bool = false
    private var stopCount: Int = 0
    private let range: Range<Int>

    init(_ message: WireReader) throws(WireError) {
        var message = message
        range = message.range
        while let field = try message.next() {
            switch field {
            case (1, .bytes(let value)): try trip.merge(value)
            case (2, .bytes(let value)):
                let stop = try StopUpdate(value)
                hasTimes = hasTimes || stop.time != nil
                hasDelays = hasDelays || stop.delay != nil
                assignsStops = assignsStops || !stop.assignedStopID.isEmpty
                stopCount += 1
            case (3, .bytes(let value)): try vehicle.merge(value)
            case (4, .varint(let value)): timestamp = value.unixTime
            case (5, .varint(let value)): (delay, hasDelays) = (value.int32, true)
            case (6, .bytes(let value)): try mergeProperties(value)
            default: break
            }
        }
        guard stopCount <= Self.mostStops else { throw .tooMany("stops in one trip", limit: Self.mostStops) }
    }

    /// Decodes the stop updates, given the bytes of the message that this came from.
    func stops(in bytes: UnsafeRawBufferPointer) throws(WireError) -> [StopUpdate] {
        var message = WireReader(bytes, range: range)
        var stops: [StopUpdate] = []
        stops.reserveCapacity(stopCount)
        while let field = try message.next() {
            if case (2, .bytes(let value)) = field { stops.append(try StopUpdate(value)) }
        }
        return stops
    }

    private mutating func mergeProperties(_ message: WireReader) throws(WireError) {
        var message = message
        while let field = try message.next() {
            switch field {
            case (1, .bytes(let value)): properties.tripID = value.trimmed.text
            case (2, .bytes(let value)): properties.start.dateText = value.trimmed.text
            case (3, .bytes(let value)): properties.start.timeText = value.trimmed.text
            case (5, .bytes(let value)): properties.headsign = value.text
            case (6, .bytes(let value)): properties.shortName = value.text
            default: break
            }
        }
    }
}

/// A trip update with the message that holds its stops.
struct SourcedUpdate {
    let message: FeedMessage
    let index: Int

    var update: TripUpdate { message.tripUpdates[index] }
    var relationship: TripDescriptor.TripRelationship? { message.tripUpdates[index].trip.relationship }
    /// When the prediction was made, if the message says.
    var timestamp: Int? { message.tripUpdates[index].timestamp ?? message.timestamp }

    /// False where either time is unknown.
    func isOlder(than other: Int?) -> Bool {
        guard let timestamp, let other else { return false }
        return timestamp < other
    }

    func stops() throws -> [StopUpdate] {
        try message.bytes.withUnsafeBytes { try message.tripUpdates[index].stops(in: $0) }
    }

    func text(at range: Range<Int>) -> String? {
        range.isEmpty ? nil : String(decoding: message.bytes[range], as: UTF8.self)
    }
}
