import TransitCSV
import TransitSystem

/// Fills an empty table or index of a SQLite file with records that come in order, from the leaves up.
struct TreeWriter {
    /// The rows of a table are numbered from 1, in the order that they come.
    private(set) var count: Int = 0
    private let isTable: Bool
    private let root: Int
    private let pages: PageFile
    /// The page that is being filled at each height, with the leaf first.
    private var levels: [TreePage]
    private let cell: ByteBuffer = ByteBuffer()
    /// How much of a record a page may hold. The rest goes to overflow pages.
    private let localBytes: ClosedRange<Int>

    init(isTable: Bool, root: Int, in pages: PageFile) {
        self.isTable = isTable
        self.root = root
        self.pages = pages
        let size = pages.usableSize
        levels = [TreePage(isLeaf: true, isTable: isTable, size: size)]
        localBytes = (size - 12) * 32 / 255 - 23...(isTable ? size - 35 : (size - 12) * 64 / 255 - 23)
    }

    mutating func append(_ record: UnsafeRawBufferPointer) throws {
        let cell = cell
        count += 1
        cell.removeAll()
        cell.append(varint: record.count)
        if isTable { cell.append(varint: count) }
        if record.count <= localBytes.upperBound { cell.append(record) } else { try appendOverflowing(record) }
        try add(cell.bytes, toLevel: 0)
    }

    mutating func finish() throws {
        var child: [UInt8] = []
        for level in levels.indices.dropLast() {
            child = try levels[level].close(lastChild: child, pages.append).bigEndianBytes
        }
        try levels[levels.count - 1].close(lastChild: child) { [pages, root] in try pages.replace(page: root, with: $0)
        }
    }

    /// Each overflow page begins with the number of the next, so the last is written first.
    private func appendOverflowing(_ record: UnsafeRawBufferPointer) throws {
        let room = pages.usableSize - 4
        let remainder = localBytes.lowerBound + (record.count - localBytes.lowerBound) % room
        let local = localBytes.contains(remainder) ? remainder : localBytes.lowerBound
        var next: UInt32 = 0
        for start in stride(from: local, to: record.count, by: room).reversed() {
            let part = UnsafeRawBufferPointer(rebasing: record[start...].prefix(room))
            next = try (next.bigEndianBytes + part).withUnsafeBytes(pages.append)
        }
        cell.append(UnsafeRawBufferPointer(rebasing: record[..<local]))
        next.bigEndianBytes.withUnsafeBytes { cell.append($0) }
    }

    private mutating func add(_ cell: UnsafeRawBufferPointer, toLevel level: Int) throws {
        while !levels[level].addIfRoom(cell) { try beginPage(atLevel: level) }
    }

    /// Writes a full page, and gives its parent a cell with its number and the key that it reaches up to. For a
    /// table's leaf that is its last row's number. Any other page gives up its last cell for it.
    private mutating func beginPage(atLevel level: Int) throws {
        let key = ByteBuffer()
        if isTable, level == 0 { key.append(varint: count - 1) } else { levels[level].moveLastCell(to: key) }
        let lastChild = Array(key.bytes.prefix(level == 0 ? 0 : 4))
        let number = try levels[level].close(lastChild: lastChild, pages.append)
        if level + 1 == levels.count {
            levels.append(TreePage(isLeaf: false, isTable: isTable, size: pages.usableSize))
        }
        let parentCell = withExtendedLifetime(key) { number.bigEndianBytes + key.bytes.dropFirst(lastChild.count) }
        try parentCell.withUnsafeBytes { try add($0, toLevel: level + 1) }
    }
}

/// A header and the offsets of the cells, and then, from the end of the page backwards, the cells.
private struct TreePage {
    private let storage: RawStorage
    private let bytes: UnsafeMutableRawBufferPointer
    private let headerSize: Int
    private var cellCount: Int = 0
    private var lastCell: Range<Int>

    init(isLeaf: Bool, isTable: Bool, size: Int) {
        storage = RawStorage(byteCount: size)
        bytes = storage.bytes
        bytes.initializeMemory(as: UInt8.self, repeating: 0)
        bytes[0] = (isTable ? 5 : 2) + (isLeaf ? 8 : 0)
        headerSize = isLeaf ? 8 : 12
        lastCell = size..<size
    }

    /// An empty page has room for any cell.
    mutating func addIfRoom(_ cell: UnsafeRawBufferPointer) -> Bool {
        guard headerSize + 2 * (cellCount + 1) + cell.count <= lastCell.lowerBound else { return false }
        lastCell = lastCell.lowerBound - cell.count..<lastCell.lowerBound
        UnsafeMutableRawBufferPointer(rebasing: bytes[lastCell]).copyMemory(from: cell)
        store(lastCell.lowerBound, at: headerSize + 2 * cellCount)
        cellCount += 1
        return true
    }

    /// Only `close` may follow.
    mutating func moveLastCell(to buffer: ByteBuffer) {
        buffer.append(UnsafeRawBufferPointer(rebasing: bytes[lastCell]))
        lastCell = lastCell.upperBound..<lastCell.upperBound
        cellCount -= 1
    }

    /// Lends the finished page, and begins an empty one. `lastChild` is a page's number, or nothing for a leaf.
    mutating func close<Value>(lastChild: [UInt8], _ body: (UnsafeRawBufferPointer) throws -> Value) rethrows -> Value {
        store(cellCount, at: 3)
        store(lastCell.lowerBound, at: 5)
        UnsafeMutableRawBufferPointer(rebasing: bytes[8..<headerSize]).copyBytes(from: lastChild)
        (cellCount, lastCell) = (0, bytes.count..<bytes.count)
        return try withExtendedLifetime(storage) { try body(UnsafeRawBufferPointer(bytes)) }
    }

    private func store(_ number: Int, at offset: Int) {
        bytes.storeBytes(of: UInt16(number).bigEndian, toByteOffset: offset, as: UInt16.self)
    }
}
