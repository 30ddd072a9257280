/// Owns what one thread writes while it searches.
///
/// The buffers are not arrays, whose checks on each write would take a third of a matrix's time. A debug build still
/// checks their bounds. None may outlive this object.
final class SearchMemory {
    private var blocks: [UnsafeMutableRawBufferPointer] = []

    deinit {
        for block in blocks { block.deallocate() }
    }

    func buffer<Element: BitwiseCopyable>(repeating value: Element, count: Int) -> UnsafeMutableBufferPointer<Element> {
        let buffer = UnsafeMutableBufferPointer<Element>.allocate(capacity: count)
        buffer.initialize(repeating: value)
        blocks.append(UnsafeMutableRawBufferPointer(buffer))
        return buffer
    }
}
