extension Sequence {
    /// The first element with each identity, in order.
    package func uniqued<Identity: Hashable>(by identity: (Element) -> Identity) -> [Element] {
        var seen: Set<Identity> = []
        return filter { seen.insert(identity($0)).inserted }
    }
}

/// Text that compares by its bytes, as ids do. `String` takes composed and decomposed forms for the same.
package struct ByteOrder: Comparable {
    private let text: String

    package init(_ text: String?) {
        self.text = text ?? ""
    }

    package static func == (left: ByteOrder, right: ByteOrder) -> Bool {
        left.text.utf8.elementsEqual(right.text.utf8)
    }

    package static func < (left: ByteOrder, right: ByteOrder) -> Bool {
        left.text.utf8.lexicographicallyPrecedes(right.text.utf8)
    }
}

/// Text that compares without regard to case, and by value where it has digits.
package struct NaturalOrder: Comparable {
    private var key: [UInt8] = []

    /// Each run of digits gets its length before it, which puts the shorter number first.
    package init(_ text: String) {
        var rest = Array(text.lowercased().utf8)[...]
        while let first = rest.first {
            let digits = rest.prefix { $0 &- UInt8(ascii: "0") < 10 }
            let number = digits.drop { $0 == UInt8(ascii: "0") }
            key += digits.isEmpty ? [first] : [UInt8(ascii: "0"), UInt8(clamping: number.count)] + number
            rest.removeFirst(max(1, digits.count))
        }
    }

    package static func < (left: NaturalOrder, right: NaturalOrder) -> Bool {
        left.key.lexicographicallyPrecedes(right.key)
    }
}
