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
