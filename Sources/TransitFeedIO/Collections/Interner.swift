import CTransitVector
import TransitSystem

/// Numbers distinct byte strings from 0, in the order that they first come. A hash finds a candidate; equality decides.
@usableFromInline
package struct Interner: Sendable {
    /// A slot is empty, or holds the hash's upper half above the string's number plus one.
    @usableFromInline var slots: [UInt64] = Array(repeating: 0, count: 16)
    @usableFromInline var strings: ByteStrings = ByteStrings()
    /// Random, so that no feed can be written to collide.
    @usableFromInline let seed: UInt64 = .random(in: 0 ... .max)
    /// What `insert` last gave. Neighbouring rows mostly have the same route, shape or pattern, which then takes no hash.
    private var lastIndex: Int?

    package init() {}

    @inlinable package var count: Int { strings.count }
    @inlinable package var byteCount: Int { strings.byteCount + 8 * (count + slots.count) }

    @inlinable @inline(__always)
    package func index(of key: Bytes) -> Int? {
        find(key, hash: hash(key)).index
    }

    package func index(of key: String) -> Int? {
        var key = key
        return key.withUTF8 { index(of: Bytes($0)) }
    }

    /// Looks up many keys at once. Each lookup waits for memory three times over, so this takes every key through one
    /// step before the next, and the waits overlap.
    package func indices(of keys: ByteStrings) -> [Int?] {
        let hashes = (0..<keys.count).map { keys.withBytes(at: $0, hash) }
        slots.withUnsafeBufferPointer { slots in
            for hash in hashes { transit_prefetch(slots.baseAddress?.advanced(by: Int(hash) & (slots.count &- 1))) }
        }
        strings.prefetch(hashes.map { find(hash: $0) { _ in true }.index ?? 0 })
        return hashes.indices.map { index in keys.withBytes(at: index) { find($0, hash: hashes[index]).index } }
    }

    @discardableResult
    package mutating func insert(_ key: Bytes) -> (index: Int, isNew: Bool) {
        if let lastIndex, string(at: lastIndex, equals: key) { return (lastIndex, false) }
        let hash = hash(key)
        let found = find(key, hash: hash)
        lastIndex = found.index ?? count
        if let index = found.index { return (index, false) }
        strings.append(key)
        slots[found.slot] = hash << 32 | UInt64(count)
        if count * 2 > slots.count { grow() }
        return (count - 1, true)
    }

    @inlinable @inline(__always)
    package func withBytes<Value>(at index: Int, _ body: (Bytes) throws -> Value) rethrows -> Value {
        try strings.withBytes(at: index, body)
    }

    package func string(at index: Int) -> String {
        withBytes(at: index) { $0.string }
    }

    @inlinable @inline(__always)
    package func string(at index: Int, equals key: Bytes) -> Bool {
        withBytes(at: index) { $0.hasSameBytes(as: key) }
    }

    @inlinable @inline(__always)
    func find(_ key: Bytes, hash: UInt64) -> (slot: Int, index: Int?) {
        find(hash: hash) { string(at: $0, equals: key) }
    }

    @inlinable @inline(__always)
    func find(hash: UInt64, where isMatch: (Int) -> Bool) -> (slot: Int, index: Int?) {
        let mask = slots.count &- 1
        var slot = Int(truncatingIfNeeded: hash) & mask
        while case let entry = slots[slot], entry != 0 {
            let index = Int(entry & 0xFFFF_FFFF) &- 1
            if entry >> 32 == hash, isMatch(index) { return (slot, index) }
            slot = (slot &+ 1) & mask
        }
        return (slot, nil)
    }

    private mutating func grow() {
        let entries = slots
        slots = Array(repeating: 0, count: entries.count * 2)
        for entry in entries where entry != 0 {
            var slot = Int(entry >> 32) & (slots.count - 1)
            while slots[slot] != 0 { slot = (slot + 1) & (slots.count - 1) }
            slots[slot] = entry
        }
    }

    /// 32 bits, by folding 128-bit products of sixteen bytes at a time. `Hasher` takes several times as long.
    @inlinable @inline(__always)
    func hash(_ key: Bytes) -> UInt64 {
        func fold(_ first: UInt64, _ second: UInt64, into state: UInt64) -> UInt64 {
            let product = (first ^ seed).multipliedFullWidth(by: second ^ state)
            return product.high ^ product.low
        }
        var state = 0x9E37_79B9_7F4A_7C15 &* (seed | 1) &+ UInt64(key.count)
        var offset = 0
        while key.count &- offset > 16 {
            state = fold(key.word(at: offset), key.word(at: offset &+ 8), into: state)
            offset &+= 16
        }
        let (first, second) = key.count > 16 ? (key.word(at: key.count &- 16), key.word(at: key.count &- 8)) : key.words
        return (fold(first, second, into: state) &* 0x9E37_79B9_7F4A_7C15) >> 32
    }
}

extension Bytes {
    @inlinable @inline(__always)
    package func hasSameBytes(as other: Bytes) -> Bool {
        guard count == other.count else { return false }
        if count <= 16 { return words == other.words }
        guard count > 32, let start = baseAddress, let otherStart = other.baseAddress else {
            func difference(at offset: Int) -> UInt64 { word(at: offset) ^ other.word(at: offset) }
            return difference(at: 0) | difference(at: 8) | difference(at: count &- 16) | difference(at: count &- 8) == 0
        }
        return memcmp(start, otherStart, count) == 0
    }

    @inlinable @inline(__always)
    func word(at offset: Int) -> UInt64 {
        loadUnaligned(fromByteOffset: offset, as: UInt64.self)
    }

    /// Up to sixteen bytes as two numbers, by loads that overlap and never pass the end.
    @inlinable @inline(__always)
    var words: (UInt64, UInt64) {
        if count >= 8 { return (word(at: 0), word(at: count &- 8)) }
        if count >= 4 {
            return (
                UInt64(loadUnaligned(as: UInt32.self)),
                UInt64(loadUnaligned(fromByteOffset: count &- 4, as: UInt32.self))
            )
        }
        return isEmpty ? (0, 0) : (UInt64(self[0]) << 8 | UInt64(self[count >> 1]), UInt64(self[count &- 1]))
    }
}
