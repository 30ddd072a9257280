/// A row of stop_times.txt, without its trip.
@usableFromInline
package struct StopTimeRecord: SequencedRecord {
    @usableFromInline package var call: PatternCall
    @usableFromInline package var times: CallTimes
    @usableFromInline package let line: Int

    @inlinable @inline(__always)
    package init(_ call: PatternCall, times: CallTimes, line: Int) {
        self.call = call
        self.times = times
        self.line = line
    }

    @inlinable package var sequence: Int { call.sequence }
}

/// What a stop time has in common with the same row of similar trips. It has no padding, so that equal values have
/// equal bytes.
@usableFromInline
package struct PatternCall: BitwiseCopyable {
    @usableFromInline package let sequence: Int
    /// NaN where it is blank.
    @usableFromInline package let distance: Double
    /// Negative in a flex row.
    @usableFromInline package var stop: Int32
    /// `details`, above two bits for whether the arrival and the departure are given.
    @usableFromInline let packed: Int32

    /// `stop` and `details` are the reader's own numbers, for the stop and for the row's other fields.
    @inlinable @inline(__always)
    package init(sequence: Int, distance: Double?, stop: Int?, details: Int, times: CallTimes) {
        self.sequence = sequence
        self.distance = distance ?? .nan
        self.stop = Int32(truncatingIfNeeded: stop ?? -1)
        packed = Int32(truncatingIfNeeded: details << 2 | (times.arrival < 0 ? 0 : 2) | (times.departure < 0 ? 0 : 1))
    }

    @inlinable package var stopNumber: Int? { stop < 0 ? nil : Int(stop) }
    @inlinable package var details: Int { Int(packed >> 2) }
    @inlinable package var hasArrival: Bool { packed & 2 != 0 }
    @inlinable package var hasDeparture: Bool { packed & 1 != 0 }
}

/// A row's times in seconds, each negative where it is blank.
@usableFromInline
package struct CallTimes: BitwiseCopyable {
    @usableFromInline package var arrival: Int32
    @usableFromInline package var departure: Int32

    @inlinable @inline(__always)
    package init(arrival: Int?, departure: Int?) {
        self.arrival = Int32(truncatingIfNeeded: arrival ?? -1)
        self.departure = Int32(truncatingIfNeeded: departure ?? -1)
    }

    @inlinable @inline(__always)
    package func shifted(by seconds: Int32) -> CallTimes {
        var times = self
        times.arrival &+= arrival < 0 ? 0 : seconds
        times.departure &+= departure < 0 ? 0 : seconds
        return times
    }

    /// Nil where every time is blank.
    @inlinable @inline(__always)
    package static func earliest<Row>(among rows: [Row], times: (Row) -> CallTimes) -> Int32? {
        // Blanks are negative. As unsigned numbers they come last, which spares this loop a branch.
        let earliest = rows.reduce(UInt32.max) {
            min($0, UInt32(bitPattern: times($1).arrival), UInt32(bitPattern: times($1).departure))
        }
        return Int32(exactly: earliest)
    }
}
