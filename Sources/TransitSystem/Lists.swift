/// Numbered lists that lie end to end in one array.
@usableFromInline
package struct Lists<Element> {
    @usableFromInline package var elements: [Element] = []
    /// Where each list begins, and at last where they all end.
    @usableFromInline var bounds: [Int] = [0]

    @inlinable
    package init(_ lists: [[Element]] = []) {
        for list in lists { append(list) }
    }

    /// Sorts the numbers `0..<count` into lists, in linear time, and keeps an element for each. Those of one list keep
    /// their order, and one whose list is nil is left out.
    @inlinable @inline(__always)
    package init(count: Int, listCount: Int, list: (Int) -> Int?, element: (Int) -> Element) {
        var bounds = [Int](repeating: 0, count: listCount + 1)
        for number in 0..<count { if let list = list(number) { bounds[list + 1] += 1 } }
        for list in 0..<listCount { bounds[list + 1] += bounds[list] }
        var elements = count == 0 ? [] : Array(repeating: element(0), count: bounds[listCount])
        var next = bounds
        for number in 0..<count {
            guard let list = list(number) else { continue }
            elements[next[list]] = element(number)
            next[list] += 1
        }
        (self.elements, self.bounds) = (elements, bounds)
    }

    @inlinable
    package init(_ members: [(list: Int, element: Element)], listCount: Int) {
        self.init(count: members.count, listCount: listCount, list: { members[$0].list }) { members[$0].element }
    }

    @inlinable package var count: Int { bounds.count - 1 }

    /// The places of a list in `elements`. A list that was never added is empty.
    @inlinable
    package func indices(of list: Int) -> Range<Int> {
        list < count ? bounds[list]..<bounds[list + 1] : 0..<0
    }

    @inlinable
    package subscript(list: Int) -> ArraySlice<Element> { elements[indices(of: list)] }

    @inlinable
    package mutating func append(_ list: [Element]) {
        elements += list
        bounds.append(elements.count)
    }
}

extension Lists<Int32> {
    /// The elements are the numbers themselves.
    @inlinable
    package init(count: Int, listCount: Int, list: (Int) -> Int?) {
        self.init(count: count, listCount: listCount, list: list) { Int32($0) }
    }
}

extension Lists: Sendable where Element: Sendable {}
