/// What is known of an edge of the streets, in one byte. Formats 2 and 3 set only `stepFree`.
package struct StreetTraits: OptionSet, Sendable, BitwiseCopyable {
    /// It takes the upper two bits.
    package enum Kind: UInt8, Sendable {
        case ground
        /// A bridge or an upper floor.
        case raised
        /// A tunnel or a lower floor.
        case sunken
        /// No way of the map, but the line across a square or the step through a gate.
        case link
    }

    package let rawValue: UInt8

    @inlinable package init(rawValue: UInt8) {
        self.rawValue = rawValue
    }

    package init(_ kind: Kind) {
        rawValue = kind.rawValue << 6
    }

    // These come from the map's tags.
    @inlinable package static var stepFree: StreetTraits { StreetTraits(rawValue: 1) }
    @inlinable package static var privateWay: StreetTraits { StreetTraits(rawValue: 2) }

    // These depend on what the edge connects to, so each import works them out anew, with steps and without.
    /// Only private ways lead to it.
    @inlinable package static func enclosed(stepFree: Bool) -> StreetTraits { StreetTraits(rawValue: stepFree ? 8 : 4) }
    /// It is one of a few ways that connect to nothing.
    @inlinable package static func island(stepFree: Bool) -> StreetTraits { StreetTraits(rawValue: stepFree ? 32 : 16) }

    @inlinable package var kind: Kind { Kind(rawValue: rawValue >> 6) ?? .ground }

    /// Whether it may only begin or end a walk.
    @inlinable package func isPrivate(stepFree: Bool) -> Bool {
        contains(.privateWay) || contains(.enclosed(stepFree: stepFree))
    }

    @inlinable package func isUsable(stepFree: Bool) -> Bool {
        !contains(.island(stepFree: stepFree)) && (contains(.stepFree) || !stepFree)
    }
}
