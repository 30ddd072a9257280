import TransitModel
import TransitSQLite

/// A row of `_timings`: the seconds from a run's start to its arrival at, and departure from, each stop of a pattern.
///
/// `offsets` holds the arrivals as digits of one `width`, in a `unit` of 1 or 60 seconds. The departures begin at byte
/// `departures_at`, which is 0 where they are the same. No offset is negative, and one at a stop that is not timed
/// means nothing.
package struct Timing: Sendable, Hashable {
    package var arrivals: [Int32]
    package var departures: [Int32]

    package init(arrivals: [Int32] = [], departures: [Int32] = []) {
        self.arrivals = arrivals
        self.departures = departures
    }

    /// The seconds from a run's start to the latest of its times.
    package var duration: Int { Int(max(arrivals.max() ?? 0, departures.max() ?? 0)) }

    /// Reads the four columns of `columnsSQL`, from `column` on.
    package init(_ row: ResultSet, from column: Int, stopCount: Int) throws {
        let (unit, width, departuresAt) = (row.int(at: column), row.int(at: column + 1), row.int(at: column + 2))
        let offsets = row.bytes(at: column + 3)
        guard unit == 1 || unit == 60, (1...9).contains(width), (0...offsets.count).contains(stopCount) else {
            throw Self.damage
        }
        func decode(from start: Int) throws -> [Int32] {
            guard start >= 0, start <= offsets.count - stopCount * width else { throw Self.damage }
            return try [Int32](unsafeUninitializedCapacity: stopCount) { seconds, count in
                var isSound = true
                for position in 0..<stopCount {
                    let number = FixedWidthDigits.uncheckedNumber(
                        in: offsets, at: start &+ position &* width, width: width)
                    isSound = isSound && number.areAllDigits && number.value &* unit < 1_000_000_000
                    seconds[position] = Int32(truncatingIfNeeded: number.value &* unit)
                }
                guard isSound else { throw Self.damage }
                count = stopCount
            }
        }
        arrivals = try decode(from: 0)
        departures = departuresAt == 0 ? arrivals : try decode(from: departuresAt)
    }

    /// An array would hash one number at a time.
    package func hash(into hasher: inout Hasher) {
        departures.withUnsafeBytes { hasher.combine(bytes: $0) }
    }

    /// Appends the cells of `columnsSQL`.
    func append(to batch: inout RowBatch) {
        let seconds = departures == arrivals ? arrivals : arrivals + departures
        let isInMinutes = seconds.allSatisfy { $0 % 60 == 0 }
        func units(_ seconds: Int32) -> Int { Int(isInMinutes ? seconds / 60 : seconds) }
        let width = max(1, FixedWidthDigits.width(of: units(seconds.reduce(0, max))))
        var offsets: [UInt8] = []
        FixedWidthDigits.append(count: seconds.count, width: width, to: &offsets) { units(seconds[$0]) }
        batch.append(isInMinutes ? 60 : 1)
        batch.append(width)
        batch.append((seconds.count - arrivals.count) * width)
        offsets.withUnsafeBytes { batch.append(blob: $0) }
    }

    /// The columns that hold a timing, given the alias of `_timings`.
    package static func columnsSQL(timing: String) -> String {
        "\(timing).unit, \(timing).width, \(timing).departures_at, \(timing).offsets"
    }

    /// SQL for the arrival offset, given the aliases of `_timings` and `_pattern_stops`.
    package static func arrivalSQL(timing: String, stop: String) -> String {
        offsetSQL(timing: timing, start: "1 + \(stop).position * \(timing).width")
    }

    package static func departureSQL(timing: String, stop: String) -> String {
        offsetSQL(timing: timing, start: "1 + \(timing).departures_at + \(stop).position * \(timing).width")
    }

    private static func offsetSQL(timing: String, start: String) -> String {
        "(CAST(substr(\(timing).offsets, \(start), \(timing).width) AS INTEGER) * \(timing).unit)"
    }

    private static var damage: TransitError { .damaged("a trip's running times cannot be read") }
}
