import TransitModel

/// A run, and the timing that it keeps to.
package struct RunOnTiming: Sendable {
    package let run: StoredRun
    package let timingKey: TimingKey

    package init(_ run: StoredRun, timing: TimingKey) {
        self.run = run
        timingKey = timing
    }
}

/// The runs of one pattern that have a service. They lie by service, so that a date unpacks only its own.
package struct PackedRuns: Sendable, Equatable {
    /// In order of key.
    package private(set) var serviceKeys: [ServiceKey] = []
    /// Keys are packed without their feed, so that the bytes stay the same when a feed moves.
    let bytes: [UInt8]
    /// Where each service's runs lie in `bytes`.
    private var parts: [Range<Int>] = []

    /// `runs` come in order of timing, and then of start.
    package init(_ runs: [RunOnTiming], of pattern: PatternKey) throws {
        var byService: [ServiceKey: Part] = [:]
        for one in runs {
            if let service = one.run.serviceKey { byService[service, default: Part()].append(one) }
        }
        var numbers = NumberPacker()
        for (service, part) in byService.sorted(by: { $0.key < $1.key }) {
            numbers.append(service.index)
            numbers.append(part: part.numbers)
        }
        try self.init(bytes: numbers.bytes, of: pattern)
    }

    init(bytes: [UInt8], of pattern: PatternKey) throws {
        self.bytes = bytes
        try bytes.withUnsafeBytes {
            var numbers = NumberUnpacker($0)
            while !numbers.isAtEnd {
                serviceKeys.append(pattern.inSameFeed(index: try numbers.nextIndex()))
                parts.append(try numbers.skipPart())
            }
        }
    }

    /// The runs of the services for which `isWanted` has a true, in order of timing, and then of start.
    package func runs(ofServices isWanted: [Bool]) throws -> [RunOnTiming] {
        var runs: [RunOnTiming] = []
        for place in parts.indices where isWanted[place] {
            try forEachRun(ofServiceAt: place) { runs.append($0) }
        }
        if isWanted.count(where: { $0 }) > 1 { runs.sort { $0.order < $1.order } }
        return runs
    }

    /// Its run, if it has exactly one, as most patterns of a railway do.
    package func onlyRun() throws -> RunOnTiming? {
        // No run takes more bytes than this.
        guard parts.count == 1, parts[0].count <= 16 else { return nil }
        var (last, count): (RunOnTiming?, Int) = (nil, 0)
        try forEachRun(ofServiceAt: 0) { (last, count) = ($0, count + 1) }
        return count == 1 ? last : nil
    }

    @inline(__always)
    private func forEachRun(ofServiceAt place: Int, _ body: (RunOnTiming) -> Void) throws {
        let service = serviceKeys[place]
        try bytes.withUnsafeBytes {
            var numbers = NumberUnpacker(UnsafeRawBufferPointer(rebasing: $0[parts[place]]))
            var (timing, start, trip) = (0, 0, 0)
            while !numbers.isAtEnd {
                timing = try numbers.nextIndex(after: timing)
                start = try numbers.next(after: start)
                trip = try numbers.nextIndex(after: trip)
                let run = StoredRun(
                    serviceKey: service, tripKey: service.inSameFeed(index: trip),
                    kind: try RunKind(stored: numbers.next()), startSeconds: start)
                body(RunOnTiming(run, timing: service.inSameFeed(index: timing)))
            }
        }
    }
}

/// One service's runs, each as its differences from the one before.
private struct Part {
    private(set) var numbers: NumberPacker = NumberPacker()
    private var last: (timing: Int, start: Int, trip: Int) = (0, 0, 0)

    mutating func append(_ next: RunOnTiming) {
        let (timing, start, trip) = (next.timingKey.index, next.run.startSeconds, next.run.tripKey.index)
        numbers.append(timing - last.timing)
        numbers.append(start - last.start)
        numbers.append(trip - last.trip)
        numbers.append(next.run.kind.rawValue)
        last = (timing, start, trip)
    }
}

extension RunOnTiming {
    /// That of `_runs`.
    fileprivate var order: (Int, Int, Int) { (timingKey.rawValue, run.startSeconds, run.tripKey.rawValue) }
}
