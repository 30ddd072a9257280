import TransitModel

/// A row of `_timings`: the seconds from a run's start to its arrival at, and departure from, each stop of a pattern.
///
/// `offsets` holds the arrivals as digits of one `width`. The departures begin at byte `departures_at`, which is 0
/// where they are the same. No offset is negative, and one at a stop that is not timed means nothing.
package struct Timing: Sendable, Equatable {
    package var arrivals: [Int32]
    package var departures: [Int32]

    package init(arrivals: [Int32] = [], departures: [Int32] = []) {
        self.arrivals = arrivals
        self.departures = departures
    }

    package init(offsets: UnsafeRawBufferPointer, width: Int, departuresAt: Int, stopCount: Int) throws {
        guard (1...9).contains(width), (0...offsets.count).contains(stopCount) else { throw Self.damage }
        func decode(from start: Int) throws -> [Int32] {
            try (0..<stopCount).map { position in
                guard let seconds = FixedWidthDigits.number(in: offsets, at: start &+ position * width, width: width)
                else { throw Self.damage }
                return Int32(seconds)
            }
        }
        arrivals = try decode(from: 0)
        departures = departuresAt == 0 ? arrivals : try decode(from: departuresAt)
    }

    /// Replaces `offsets` with the stored form.
    package func encode(into offsets: inout [UInt8]) -> (width: Int, departuresAt: Int) {
        let width = max(1, FixedWidthDigits.width(of: Int(max(arrivals.max() ?? 0, departures.max() ?? 0))))
        offsets.removeAll(keepingCapacity: true)
        FixedWidthDigits.append(count: arrivals.count, width: width, to: &offsets) { Int(arrivals[$0]) }
        guard departures != arrivals else { return (width, 0) }
        FixedWidthDigits.append(count: departures.count, width: width, to: &offsets) { Int(departures[$0]) }
        return (width, arrivals.count * width)
    }

    /// SQL for the arrival offset, given the aliases of `_timings` and `_pattern_stops`.
    package static func arrivalSQL(timing: String, stop: String) -> String {
        "CAST(substr(\(timing).offsets, 1 + \(stop).position * \(timing).width, \(timing).width) AS INTEGER)"
    }

    package static func departureSQL(timing: String, stop: String) -> String {
        "CAST(substr(\(timing).offsets, 1 + \(timing).departures_at + \(stop).position * \(timing).width, "
            + "\(timing).width) AS INTEGER)"
    }

    private static var damage: TransitError { .damaged("a trip's running times cannot be read") }
}
