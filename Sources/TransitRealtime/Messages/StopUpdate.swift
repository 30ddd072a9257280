/// What a message predicts for one stop of a trip. Its texts are ranges of the message's bytes, empty where absent.
struct StopUpdate {
    enum StopRelationship {
        case served
        case skipped
        case noData

        /// SCHEDULED and UNSCHEDULED both mean that the stop is served. An unknown value predicts nothing.
        fileprivate init(number: UInt64) {
            switch number {
            case 0, 3: self = .served
            case 1: self = .skipped
            default: self = .noData
            }
        }
    }

    /// An arrival or a departure.
    struct Event {
        var delay: Int?
        var time: Int?
        /// Only in a trip that brings its own timetable.
        var scheduledTime: Int?

        /// The Unix time predicted. A time outranks a delay.
        func expected(scheduled: Int?) -> Int? {
            if let time { return time }
            guard let scheduled, let delay else { return nil }
            return scheduled + delay
        }

        @inline(__always)
        fileprivate mutating func merge(_ message: WireReader) throws(WireError) {
            var message = message
            while let field = try message.next() {
                switch field {
                case (1, .varint(let value)): delay = value.int32
                case (2, .varint(let value)): time = value.unixTime
                case (4, .varint(let value)): scheduledTime = value.unixTime
                default: break
                }
            }
        }
    }

    private(set) var sequence: Int?
    private(set) var stopID: Range<Int> = 0..<0
    private(set) var arrival: Event = Event()
    private(set) var departure: Event = Event()
    private(set) var relationship: StopRelationship = .served
    private(set) var assignedStopID: Range<Int> = 0..<0
    private(set) var headsign: Range<Int> = 0..<0
    private(set) var pickupType: Int?
    private(set) var dropOffType: Int?

    /// Any delay that it gives.
    var delay: Int? { departure.delay ?? arrival.delay }
    /// Any Unix time that it gives.
    var time: Int? { departure.time ?? arrival.time ?? departure.scheduledTime ?? arrival.scheduledTime }

    @inline(__always)
    init(_ message: WireReader) throws(WireError) {
        var message = message
        while let field = try message.next() {
            switch field {
            case (1, .varint(let value)): sequence = value.uint32
            case (2, .bytes(let value)): try arrival.merge(value)
            case (3, .bytes(let value)): try departure.merge(value)
            case (4, .bytes(let value)): stopID = value.trimmed.range
            case (5, .varint(let value)): relationship = StopRelationship(number: value)
            case (6, .bytes(let value)): try mergeProperties(value)
            default: break
            }
        }
    }

    mutating func setScheduled(arrival: Int, departure: Int) {
        self.arrival.scheduledTime = arrival
        self.departure.scheduledTime = departure
    }

    /// How badly its time fits a scheduled one, in seconds. Zero if it has no time.
    ///
    /// It allows for its own delay, or else for `carriedDelay` from the stops before.
    func mismatch(scheduled: Int, carriedDelay: Int) -> Int {
        guard let time else { return 0 }
        let lateness = time - scheduled - (delay ?? carriedDelay)
        // Vehicles are late more often than early, so 5 minutes early fits as badly as 10 minutes late.
        return lateness >= 0 ? lateness : -2 * lateness
    }

    /// A `pickup_type` or `drop_off_type`, numbered as in stop_times.txt. Nil for an unknown value.
    private static func boardingType(_ number: UInt64) -> Int? {
        number <= 3 ? Int(number) : nil
    }

    private mutating func mergeProperties(_ message: WireReader) throws(WireError) {
        var message = message
        while let field = try message.next() {
            switch field {
            case (1, .bytes(let value)): assignedStopID = value.trimmed.range
            case (2, .bytes(let value)): headsign = value.range
            case (3, .varint(let value)): pickupType = Self.boardingType(value)
            case (4, .varint(let value)): dropOffType = Self.boardingType(value)
            default: break
            }
        }
    }
}
