/// Owns memory that never moves, and frees it all at once.
///
/// A search reads millions of lines, lanes and labels. As objects or arrays, counting their references would take longer
/// than the search. So they are plain values in an arena, and none may outlive it.
// Unchecked because only its owner allocates. Other threads read what is already there.
final class Arena: @unchecked Sendable {
    private static let blockSize: Int = 32 << 10
    private static let alignment: Int = 32

    private var blocks: [UnsafeMutableRawPointer] = []
    private var free: Slice<UnsafeMutableRawBufferPointer> = UnsafeMutableRawBufferPointer(start: nil, count: 0)[...]

    deinit {
        for block in blocks { block.deallocate() }
    }

    /// Room that is not initialised. Elements must hold no references, since nothing releases them.
    func allocate<Element>(count: Int) -> UnsafeMutableBufferPointer<Element> {
        let size = count * MemoryLayout<Element>.stride
        guard size <= Self.blockSize / 4 else { return newBlock(size: size).bindMemory(to: Element.self) }
        free = free.dropFirst(-free.startIndex & (MemoryLayout<Element>.alignment - 1))
        if free.count < size { free = newBlock(size: Self.blockSize)[...] }
        defer { free = free.dropFirst(size) }
        return UnsafeMutableRawBufferPointer(rebasing: free.prefix(size)).bindMemory(to: Element.self)
    }

    func buffer<Element>(repeating value: Element, count: Int) -> UnsafeMutableBufferPointer<Element> {
        let buffer: UnsafeMutableBufferPointer<Element> = allocate(count: count)
        buffer.initialize(repeating: value)
        return buffer
    }

    func array<Element>(count: Int, element: (Int) throws -> Element) rethrows -> ArenaArray<Element> {
        let buffer: UnsafeMutableBufferPointer<Element> = allocate(count: count)
        for place in 0..<count { buffer.initializeElement(at: place, to: try element(place)) }
        return ArenaArray(UnsafeBufferPointer(buffer))
    }

    func array<Element>(_ elements: [Element]) -> ArenaArray<Element> {
        array(count: elements.count) { elements[$0] }
    }

    private func newBlock(size: Int) -> UnsafeMutableRawBufferPointer {
        let block = UnsafeMutableRawPointer.allocate(byteCount: size, alignment: Self.alignment)
        blocks.append(block)
        return UnsafeMutableRawBufferPointer(start: block, count: size)
    }
}

/// Elements that an `Arena` holds. They never change, and their bounds are checked.
struct ArenaArray<Element>: RandomAccessCollection, @unchecked Sendable {
    private let elements: UnsafeBufferPointer<Element>

    init(_ elements: UnsafeBufferPointer<Element> = UnsafeBufferPointer(start: nil, count: 0)) {
        self.elements = elements
    }

    var startIndex: Int { 0 }
    var endIndex: Int { elements.count }

    subscript(place: Int) -> Element {
        precondition(UInt(bitPattern: place) < UInt(bitPattern: elements.count))
        return elements[place]
    }

    subscript(index: TypedIndex<Element>) -> Element { self[index.offset] }

    func reference(at place: Int) -> ArenaReference<Element> {
        guard let first = elements.baseAddress, indices.contains(place) else { preconditionFailure("out of bounds") }
        return ArenaReference(pointer: first + place)
    }
}

/// One element that an `Arena` holds. It is equal only to itself.
struct ArenaReference<Element>: Hashable, @unchecked Sendable {
    fileprivate let pointer: UnsafePointer<Element>

    var value: Element { pointer.pointee }
}
