import TransitModel

/// What a search needs to know of a stop. It has no text, so thousands are quick to read.
package struct StopOutline: Sendable, Equatable {
    package var parentKey: StopKey?
    package var position: Coordinate?
    /// As stops.txt has them, with 0 for a blank.
    package var locationType: Int
    package var wheelchairBoarding: Int
    /// Whether it is the parent of any other.
    package var hasChildren: Bool = false
    /// Whether a row of transfers.txt names it.
    package var hasRules: Bool = false

    package var isStopOrStation: Bool { !(2...4).contains(locationType) }
    package var isEntrance: Bool { locationType == LocationType.entrance.rawValue }
    package var isBoardingArea: Bool { locationType == LocationType.boardingArea.rawValue }

    package init(position: Coordinate?, locationType: Int, wheelchairBoarding: Int) {
        self.position = position
        self.locationType = locationType
        self.wheelchairBoarding = wheelchairBoarding
    }
}

/// Stops whose keys follow each other, with the patterns that visit each.
package struct StopPage: Sendable, Equatable {
    private struct Flags: OptionSet {
        static var hasParent: Flags { Flags(rawValue: 1) }
        static var hasPosition: Flags { Flags(rawValue: 2) }
        static var hasChildren: Flags { Flags(rawValue: 4) }
        static var hasRules: Flags { Flags(rawValue: 8) }

        let rawValue: Int
    }

    /// How many stops each page but a feed's last one has.
    package static var size: Int { 64 }

    package let firstKey: StopKey
    package private(set) var stops: [StopOutline] = []
    private var patternKeys: [PatternKey] = []
    /// Where the patterns of each stop begin, and at last where they all end.
    private var patternBounds: [Int] = [0]

    package init(firstKey: StopKey) {
        self.firstKey = firstKey
    }

    /// The key with which a stop's page begins.
    package static func firstKey(ofPageWith key: StopKey) -> StopKey {
        key.inSameFeed(index: key.index - key.index % size)
    }

    /// The patterns that visit the stop at a place of `stops`, each once and in order.
    package func patternKeys(at place: Int) -> ArraySlice<PatternKey> {
        patternKeys[patternBounds[place]..<patternBounds[place + 1]]
    }

    /// `patterns` must not fall, and may repeat.
    package mutating func append(_ stop: StopOutline, patterns: [PatternKey]) {
        stops.append(stop)
        for place in patterns.indices where place == 0 || patterns[place] != patterns[place - 1] {
            patternKeys.append(patterns[place])
        }
        patternBounds.append(patternKeys.count)
    }
}

// Keys are packed without their feed, so that the bytes stay the same when a feed moves.
extension StopPage {
    init(firstKey: StopKey, unpacking bytes: UnsafeRawBufferPointer) throws {
        self.firstKey = firstKey
        stops.reserveCapacity(Self.size)
        patternBounds.reserveCapacity(Self.size + 1)
        var numbers = NumberUnpacker(bytes)
        var pattern = 0
        while !numbers.isAtEnd {
            let flags = Flags(rawValue: try numbers.next())
            var stop = try StopOutline(position: nil, locationType: numbers.next(), wheelchairBoarding: numbers.next())
            (stop.hasChildren, stop.hasRules) = (flags.contains(.hasChildren), flags.contains(.hasRules))
            if flags.contains(.hasParent) {
                stop.parentKey = firstKey.inSameFeed(index: try numbers.nextIndex(after: firstKey.index))
            }
            if flags.contains(.hasPosition) {
                let position = try Coordinate(latitude: numbers.nextReal(), longitude: numbers.nextReal())
                stop.position = position.isValid ? position : nil
            }
            for _ in try 0..<numbers.nextIndex() {
                pattern = try numbers.nextIndex(after: pattern)
                patternKeys.append(firstKey.inSameFeed(index: pattern))
            }
            stops.append(stop)
            patternBounds.append(patternKeys.count)
        }
    }

    var packed: [UInt8] {
        var numbers = NumberPacker()
        var lastPattern = 0
        for (place, stop) in stops.enumerated() {
            var flags: Flags = []
            if stop.parentKey != nil { flags.insert(.hasParent) }
            if stop.position != nil { flags.insert(.hasPosition) }
            if stop.hasChildren { flags.insert(.hasChildren) }
            if stop.hasRules { flags.insert(.hasRules) }
            numbers.append(flags.rawValue)
            numbers.append(stop.locationType)
            numbers.append(stop.wheelchairBoarding)
            if let parent = stop.parentKey { numbers.append(parent.index - firstKey.index) }
            if let position = stop.position {
                numbers.append(real: position.latitude)
                numbers.append(real: position.longitude)
            }
            numbers.append(patternKeys(at: place).count)
            for pattern in patternKeys(at: place) {
                numbers.append(pattern.index - lastPattern)
                lastPattern = pattern.index
            }
        }
        return numbers.bytes
    }
}
