import TransitStore

/// Which way a search goes through time.
///
/// A backward search is a forward one in a mirror: its times are negated, it enters vehicles where riders leave them,
/// and it follows changes from their second vehicle to their first. "Near" is the side that a search comes from.
enum Direction {
    case forward
    case backward

    var reversed: Direction { self == .forward ? .backward : .forward }

    /// Turns a Unix time into a search's time, and back.
    var sign: Int { self == .forward ? 1 : -1 }

    /// The Unix times from `start` to `length` seconds further this way, both included.
    func window(from start: Int, length: Int) -> Range<Int> {
        self == .forward ? start..<start + length + 1 : start - length..<start + 1
    }

    /// Some seconds from a date's origin, as the times of a search that sets out at the Unix time `start`.
    func times(of seconds: ClosedRange<Int>, on day: ServiceDay, since start: Int) -> (first: Int, last: Int) {
        let (first, last) = (day.origin - start + seconds.lowerBound, day.origin - start + seconds.upperBound)
        return self == .forward ? (first, last) : (-last, -first)
    }

    /// The one of two stops of a line that comes first this way.
    func first(of one: LineStopIndex, _ other: LineStopIndex) -> LineStopIndex {
        self == .forward ? min(one, other) : max(one, other)
    }

    /// Whether a search that goes this way comes to a stop of a line after another.
    func isAhead(_ stop: LineStopIndex, of other: LineStopIndex) -> Bool {
        self == .forward ? stop > other : stop < other
    }
}

/// A value for each direction. It changes in place, since a setter would copy a whole collection for each change.
struct Directed<Value> {
    var forward: Value
    var backward: Value

    subscript(direction: Direction) -> Value {
        get { direction == .forward ? forward : backward }
        _modify { if direction == .forward { yield &forward } else { yield &backward } }
    }
}

extension Directed: Sendable where Value: Sendable {}

extension Directed {
    init(_ value: (Direction) throws -> Value) rethrows {
        self.init(forward: try value(.forward), backward: try value(.backward))
    }
}
