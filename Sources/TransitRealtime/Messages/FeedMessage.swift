import TransitModel

/// One GTFS-Realtime snapshot. Field numbers throughout are those of `gtfs-realtime.proto`.
package struct FeedMessage: Sendable {
    package static let mostBytes: Int = 128 << 20

    /// What to call it in messages.
    package let name: String
    /// The feeds that its source is remembered for, and that it alone is matched against. Nil for any other message.
    package var rememberedFeeds: [String]?
    /// The Unix time at which it was made.
    package private(set) var timestamp: Int?
    private(set) var tripUpdates: [TripUpdate] = []
    private(set) var vehicles: [VehiclePosition] = []
    private(set) var alerts: [AlertMessage] = []
    /// Stop updates are nearly all of a message and few are ever needed, so they stay here until they are.
    let bytes: [UInt8]

    /// Checks all of the message, so that reading its parts later cannot fail. Throws only `TransitError`.
    package init(decoding bytes: [UInt8], name: String = "the message") throws {
        guard bytes.count <= Self.mostBytes else { throw Self.tooLarge(name) }
        self.name = name
        self.bytes = bytes
        do {
            try bytes.withUnsafeBytes { try merge(WireReader($0, range: bytes.indices)) }
        } catch let error as WireError {
            throw error.explained(bytes: bytes, name: name)
        }
    }

    /// When it was made, or else when the latest of its trip updates and positions was.
    package var latestTime: Int? {
        timestamp ?? (tripUpdates.compactMap { $0.timestamp } + vehicles.compactMap { $0.timestamp }).max()
    }

    package var byteCount: Int { bytes.count }
    package var hasTripUpdates: Bool { !tripUpdates.isEmpty }
    package var hasAlerts: Bool { !alerts.isEmpty }
    package var hasVehicles: Bool { !vehicles.isEmpty }

    /// Reads the parts that queries read only on demand, so that a fuzzer reaches all of the decoder.
    package func decodeEveryPart() throws {
        for index in tripUpdates.indices {
            let source = SourcedUpdate(message: self, index: index)
            for start in [source.update.trip.start, source.update.properties.start] { _ = (start.date, start.seconds) }
            for stop in try source.stops() { _ = [stop.stopID, stop.assignedStopID, stop.headsign].map(source.text) }
        }
        for vehicle in vehicles { _ = (vehicle.position, vehicle.trip.start.date, vehicle.trip.start.seconds) }
        for text in alerts.flatMap({ [$0.header, $0.details, $0.url] }) { _ = text.best(asked: "fr-CA", agency: "en") }
    }

    package static func tooLarge(_ name: String) -> TransitError {
        TransitError(
            .limitExceeded, "\(name) is larger than the limit of \(mostBytes >> 20) MiB for a realtime message")
    }

    private mutating func merge(_ message: WireReader) throws(WireError) {
        var message = message
        var budget = PartBudget()
        var hasHeader = false
        while let field = try message.next() {
            switch field {
            case (1, .bytes(var header)):
                while let field = try header.next() {
                    switch field {
                    case (1, .bytes): hasHeader = true
                    case (3, .varint(let time)):
                        hasHeader = true
                        timestamp = time.unixTime
                    default: break
                    }
                }
            case (2, .bytes(let entity)): try add(entity: entity, budget: &budget)
            default: break
            }
        }
        guard hasHeader else { throw .noHeader }
    }

    private mutating func add(entity: WireReader, budget: inout PartBudget) throws(WireError) {
        var entity = entity
        var id: String?
        var isDeleted = false
        var update: TripUpdate?
        var vehicle: VehiclePosition?
        var alert: AlertMessage?
        while let field = try entity.next() {
            switch field {
            case (1, .bytes(let value)): id = value.text
            case (2, .varint(let value)): isDeleted = value != 0
            case (3, .bytes(let value)): update = try TripUpdate(value)
            case (4, .bytes(let value)): vehicle = try VehiclePosition(value)
            case (5, .bytes(let value)): alert = try AlertMessage(value, budget: &budget)
            default: continue
            }
            let isContent = field.number > 2
            if isContent { try budget.spend() }
        }
        guard !isDeleted else { return }
        update?.entityID = id
        vehicle?.entityID = id
        alert?.entityID = id
        if let update { tripUpdates.append(update) }
        if let vehicle { vehicles.append(vehicle) }
        if let alert { alerts.append(alert) }
    }
}

/// Bounds memory: two bytes of a message can stand for a value a hundred times that size.
struct PartBudget {
    private static let limit: Int = 1_000_000
    private var spent: Int = 0

    mutating func spend() throws(WireError) {
        spent += 1
        guard spent <= Self.limit else { throw .tooMany("entities and parts of alerts", limit: Self.limit) }
    }
}
