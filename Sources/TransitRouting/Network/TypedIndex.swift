import TransitModel

/// A place in an array of `Element`. The element is part of the type, so that a stop's index cannot pass for a line's.
struct TypedIndex<Element>: Hashable, Strideable, Sendable {
    private let value: Int32

    init(_ offset: Int) {
        value = Int32(offset)
    }

    var offset: Int { Int(value) }

    // Spelled out, since the defaults go by way of `distance`.
    static func == (left: Self, right: Self) -> Bool { left.value == right.value }

    static func < (left: Self, right: Self) -> Bool { left.value < right.value }

    func advanced(by distance: Int) -> Self { Self(offset + distance) }

    func distance(to other: Self) -> Int { other.offset - offset }
}

extension Array {
    subscript(index: TypedIndex<Element>) -> Element {
        get { self[index.offset] }
        set { self[index.offset] = newValue }
    }

    /// The index that the next element to be added gets.
    var nextIndex: TypedIndex<Element> { TypedIndex(count) }

    @discardableResult
    mutating func add(_ element: Element) -> TypedIndex<Element> {
        append(element)
        return TypedIndex(count - 1)
    }
}

/// A value for each `Element` of an array that may still grow. It is faster than a dictionary, and an element that has
/// the default value takes only four bytes.
struct IndexMap<Element, Value: Sendable>: Sendable {
    /// By element: its place in `values`.
    private var places: [Int32] = []
    /// The first is the default.
    private var values: [Value]

    init(default defaultValue: Value) {
        values = [defaultValue]
    }

    subscript(index: TypedIndex<Element>) -> Value {
        get { values[place(of: index)] }
        _modify {
            let known = place(of: index)
            let place = known == 0 ? add(index) : known
            yield &values[place]
        }
    }

    private func place(of index: TypedIndex<Element>) -> Int {
        index.offset < places.count ? Int(places[index.offset]) : 0
    }

    private mutating func add(_ index: TypedIndex<Element>) -> Int {
        if index.offset >= places.count {
            // The next indexes are mostly a little higher.
            places += [Int32](repeating: 0, count: index.offset + 1 + places.count / 4 - places.count)
        }
        places[index.offset] = Int32(values.count)
        values.append(values[0])
        return values.count - 1
    }
}
