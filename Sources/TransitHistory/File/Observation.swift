import TransitStore

/// What is known of one run at one of its calls.
package struct Observation: Equatable {
    /// What a time rests on. The numbers are those of the file.
    package enum Basis: Int {
        case prediction = 1
        case stopStatus = 2
        case position = 3
    }

    /// An arrival or a departure.
    package struct Passage: Equatable {
        package var time: Int
        package let basis: Basis
    }

    package var arrival: Passage?
    package var departure: Passage?
    package var isSkipped: Bool = false
    /// The Unix time of the message that its predictions are from.
    var reportedAt: Int?
    /// The stop that took the place of the scheduled one, such as another platform.
    var otherStopKey: Int?
}

// See `HistoryFormat` for the bytes.
extension [Observation] {
    private static let skippedFlag: Int = 16
    private static let reportedFlag: Int = 32
    private static let otherStopFlag: Int = 64

    /// Nil where nothing is known.
    func packed(from start: Int) -> [UInt8]? {
        guard contains(where: { $0 != Observation() }) else { return nil }
        var (numbers, previous) = (NumberPacker(), start)
        func append(time: Int?) {
            guard let time else { return }
            numbers.append(time - previous)
            previous = time
        }
        for call in self {
            var flags = (call.arrival?.basis.rawValue ?? 0) | (call.departure?.basis.rawValue ?? 0) << 2
            if call.isSkipped { flags |= Self.skippedFlag }
            if call.reportedAt != nil { flags |= Self.reportedFlag }
            if call.otherStopKey != nil { flags |= Self.otherStopFlag }
            numbers.append(flags)
            append(time: call.arrival?.time)
            append(time: call.departure?.time)
            append(time: call.reportedAt)
            if let key = call.otherStopKey { numbers.append(key) }
        }
        return numbers.bytes
    }

    init(count: Int, from start: Int, unpacking numbers: inout NumberUnpacker) throws {
        self.init(repeating: Observation(), count: count)
        var offset = 0
        for position in 0..<count {
            let flags = try numbers.next()
            var call = Observation(isSkipped: flags & Self.skippedFlag != 0)
            if let basis = Observation.Basis(rawValue: flags & 3) {
                offset = try numbers.next(after: offset)
                call.arrival = Observation.Passage(time: start + offset, basis: basis)
            }
            if let basis = Observation.Basis(rawValue: flags >> 2 & 3) {
                offset = try numbers.next(after: offset)
                call.departure = Observation.Passage(time: start + offset, basis: basis)
            }
            if flags & Self.reportedFlag != 0 {
                offset = try numbers.next(after: offset)
                call.reportedAt = start + offset
            }
            if flags & Self.otherStopFlag != 0 { call.otherStopKey = try numbers.next() }
            self[position] = call
        }
    }
}
