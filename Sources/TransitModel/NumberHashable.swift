/// A value that is hashed as one number, in a few instructions.
///
/// A search looks up hundreds of thousands of keys and indexes, and `Hasher` would take a tenth of its time. Its
/// protection against chosen collisions is of no use for numbers that we give out ourselves.
@usableFromInline
package protocol NumberHashable: Hashable {
    /// The same for equal values, and mostly different for others.
    var hashedNumber: Int { get }
}

extension NumberHashable {
    @inlinable
    package func hash(into hasher: inout Hasher) {
        hasher.combine(hashedNumber)
    }

    /// Sets and dictionaries call this, whose default goes through `Hasher`. It is not an official part of the
    /// standard library. If that stops calling it, only speed is lost.
    @inlinable @inline(__always)
    package func _rawHashValue(seed: Int) -> Int {
        let product = UInt(bitPattern: hashedNumber ^ seed).multipliedFullWidth(by: 0x9E37_79B9_7F4A_7C15)
        return Int(bitPattern: product.high ^ product.low)
    }
}
