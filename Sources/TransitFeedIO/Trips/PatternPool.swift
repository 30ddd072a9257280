/// Holds each distinct pattern and timing once, and each trip as a timing and a start.
package struct PatternPool {
    package struct PooledTrip {
        package let pattern: Int32
        package let timing: Int32
        /// Its earliest time, from which the timing counts.
        package let start: Int32
        package let firstLine: Int
    }

    /// A pattern's bytes are its route's key and its calls. A timing's are its pattern's number and its offsets.
    private var patterns: Interner = Interner()
    private var timings: Interner = Interner()
    private var scratch: [UInt8] = []
    /// By number. Nil for a trip with no stop times.
    package private(set) var trips: [PooledTrip?]
    /// The numbers of those that have some, in the order that they were first set.
    package private(set) var tripNumbers: [Int32] = []

    init(tripCount: Int) {
        trips = Array(repeating: nil, count: tripCount)
    }

    package var patternCount: Int { patterns.count }
    package var timingCount: Int { timings.count }

    func has(trip: Int) -> Bool {
        trip < trips.count && trips[trip] != nil
    }

    /// `rows` are in order, and there is at least one.
    mutating func set(trip: Int, route: Int32?, rows: [StopTimeRecord]) {
        let start = CallTimes.earliest(among: rows) { $0.times } ?? 0
        let pattern = Self.intern(Int(route ?? -1), rows, in: &patterns, scratch: &scratch) { $0.call }
        let timing = Self.intern(pattern, rows, in: &timings, scratch: &scratch) { $0.times.shifted(by: -start) }
        if !has(trip: trip) { tripNumbers.append(Int32(trip)) }
        while trips.count <= trip { trips.append(nil) }
        trips[trip] = PooledTrip(pattern: Int32(pattern), timing: Int32(timing), start: start, firstLine: rows[0].line)
    }

    /// The rows that `set` was given, provided that they were on consecutive lines.
    func rows(of trip: Int) -> [StopTimeRecord] {
        guard has(trip: trip), let trip = trips[trip] else { return [] }
        return zip(pattern(at: Int(trip.pattern)).calls, offsets(ofTiming: Int(trip.timing))).enumerated().map {
            StopTimeRecord($1.0, times: $1.1.shifted(by: trip.start), line: trip.firstLine + $0)
        }
    }

    package func pattern(at index: Int) -> (route: Int?, calls: [PatternCall]) {
        let route = Self.head(at: index, in: patterns)
        return (route < 0 ? nil : route, Self.elements(at: index, in: patterns))
    }

    package func pattern(ofTiming timing: Int) -> Int {
        Self.head(at: timing, in: timings)
    }

    package func offsets(ofTiming timing: Int) -> [CallTimes] {
        Self.elements(at: timing, in: timings)
    }

    @inline(__always)
    private static func intern<Element: BitwiseCopyable>(
        _ head: Int, _ rows: [StopTimeRecord], in interner: inout Interner, scratch: inout [UInt8],
        element: (StopTimeRecord) -> Element
    ) -> Int {
        let length = MemoryLayout<Int>.size + rows.count * MemoryLayout<Element>.stride
        if scratch.count < length { scratch = Array(repeating: 0, count: 2 * length) }
        return scratch.withUnsafeMutableBytes { bytes in
            bytes.storeBytes(of: head, as: Int.self)
            var offset = MemoryLayout<Int>.size
            for row in rows {
                bytes.storeBytes(of: element(row), toByteOffset: offset, as: Element.self)
                offset &+= MemoryLayout<Element>.stride
            }
            return interner.insert(Bytes(rebasing: bytes[..<length])).index
        }
    }

    private static func head(at index: Int, in interner: Interner) -> Int {
        interner.withBytes(at: index) { $0.loadUnaligned(as: Int.self) }
    }

    private static func elements<Element: BitwiseCopyable>(at index: Int, in interner: Interner) -> [Element] {
        var elements: [Element] = []
        interner.withBytes(at: index) { elements.append(bytes: Bytes(rebasing: $0.dropFirst(MemoryLayout<Int>.size))) }
        return elements
    }
}
