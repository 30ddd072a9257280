import TransitModel

/// Where a message says that a vehicle is. Values of enums are kept as their numbers.
struct VehiclePosition: Sendable {
    private static let stoppedAt: Int = 1
    private static let inTransitTo: Int = 2

    var entityID: String?
    private(set) var trip: TripDescriptor = TripDescriptor()
    private(set) var vehicle: VehicleDescriptor = VehicleDescriptor()
    private(set) var bearing: Double?
    private(set) var speed: Double?
    private(set) var stopSequence: Int?
    private(set) var stopID: String?
    private(set) var timestamp: Int?
    private(set) var congestion: Int?
    private(set) var occupancy: Int?
    private(set) var occupancyPercentage: Int?
    private var givenStopStatus: Int?
    private var latitude: Double?
    private var longitude: Double?

    /// Nil where it is absent, out of range or 0,0, as for stops.
    var position: Coordinate? {
        guard let latitude, let longitude, latitude != 0 || longitude != 0 else { return nil }
        let position = Coordinate(latitude: latitude, longitude: longitude)
        return position.isValid ? position : nil
    }

    /// A vehicle that names a stop and gives no status is on its way there.
    var stopStatus: Int? {
        givenStopStatus ?? (stopSequence != nil || stopID != nil ? Self.inTransitTo : nil)
    }

    var isStopped: Bool { givenStopStatus == Self.stoppedAt }

    init(_ message: WireReader) throws(WireError) {
        var message = message
        while let field = try message.next() {
            switch field {
            case (1, .bytes(let value)): try trip.merge(value)
            case (2, .bytes(let value)): try mergePosition(value)
            case (3, .varint(let value)): stopSequence = value.uint32
            case (4, .varint(let value)): givenStopStatus = value.int32
            case (5, .varint(let value)): timestamp = value.unixTime
            case (6, .varint(let value)): congestion = value.int32
            case (7, .bytes(let value)): stopID = value.trimmed.text
            case (8, .bytes(let value)): try vehicle.merge(value)
            case (9, .varint(let value)): occupancy = value.int32
            case (10, .varint(let value)): occupancyPercentage = value.uint32
            default: break
            }
        }
    }

    private mutating func mergePosition(_ message: WireReader) throws(WireError) {
        var message = message
        while let field = try message.next() {
            switch field {
            case (1, .fixed32(let bits)): latitude = Self.number(bits)
            case (2, .fixed32(let bits)): longitude = Self.number(bits)
            case (3, .fixed32(let bits)): bearing = Self.number(bits)
            case (5, .fixed32(let bits)): speed = Self.number(bits)
            default: break
            }
        }
    }

    /// Widens a float by way of its shortest decimal, so that 22.352 does not become 22.351999282836914.
    private static func number(_ bits: UInt32) -> Double? {
        let number = Float(bitPattern: bits)
        return number.isFinite ? Double(number.description) : nil
    }
}

/// How a trip update or a position names its vehicle.
struct VehicleDescriptor: Sendable {
    private(set) var id: String?
    private(set) var label: String?
    private(set) var licensePlate: String?
    /// Numbered as in trips.txt: 0 is unknown, 1 is yes and 2 is no. Nil leaves the schedule's value in force.
    private(set) var wheelchairAccessible: Int?

    mutating func merge(_ message: WireReader) throws(WireError) {
        var message = message
        while let field = try message.next() {
            switch field {
            case (1, .bytes(let value)): id = value.text
            case (2, .bytes(let value)): label = value.text
            case (3, .bytes(let value)): licensePlate = value.text
            // A message numbers the values one higher, to keep 0 for "no value".
            case (4, .varint(let value)): wheelchairAccessible = (1...3).contains(value) ? Int(value) - 1 : nil
            default: break
            }
        }
    }
}
