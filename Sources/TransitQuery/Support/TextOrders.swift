import TransitModel
import TransitSystem

/// Text that compares byte by byte, as ids do. `String` takes composed and decomposed forms for the same.
package struct ExactText: Comparable, Hashable {
    package let string: String

    package init(_ text: String?) {
        string = text ?? ""
    }

    package static func == (left: ExactText, right: ExactText) -> Bool {
        left.order(against: right) == 0
    }

    package static func < (left: ExactText, right: ExactText) -> Bool {
        left.order(against: right) < 0
    }

    package func hash(into hasher: inout Hasher) {
        var string = string
        string.withUTF8 { hasher.combine(bytes: UnsafeRawBufferPointer($0)) }
    }

    /// Negative where it comes first, and 0 where the two are equal.
    private func order(against other: ExactText) -> Int {
        var (own, other) = (string, other.string)
        return own.withUTF8 { own in
            other.withUTF8 { other in
                guard let start = own.baseAddress, let otherStart = other.baseAddress else {
                    return own.count - other.count
                }
                let order = Int(memcmp(start, otherStart, min(own.count, other.count)))
                return order == 0 ? own.count - other.count : order
            }
        }
    }
}

/// Text that compares as people sort it: without regard to case, and with 9 before 10.
package struct NaturalText: Comparable {
    private var key: [UInt8] = []

    package init(_ text: String) {
        let zero = UInt8(ascii: "0")
        var rest = Array(text.lowercased().utf8)[...]
        while let first = rest.first {
            let digits = rest.prefix(while: \.isDigit)
            // A number gets its length before it, which puts the shorter one first.
            let number = digits.drop { $0 == zero }
            key += digits.isEmpty ? [first] : [zero, UInt8(clamping: number.count)] + number
            rest.removeFirst(max(1, digits.count))
        }
    }

    package static func < (left: NaturalText, right: NaturalText) -> Bool {
        left.key.lexicographicallyPrecedes(right.key)
    }
}
