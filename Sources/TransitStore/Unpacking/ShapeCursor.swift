import TransitModel
import TransitSQLite

/// The rows of `shapes`. A group is a chunk, whose columns are unpacked when they are first asked for.
final class ShapeCursor: VirtualCursor {
    /// The packed columns, in the order of the fields that follow `shape_id`.
    private static let packedNames: [String] = ["lat", "lon", "sequence", "distance"]
    private static var sequenceField: Int { 3 }

    static var layout: PackedLayout {
        let cells = packedNames.map { PackedColumn.cellsSQL($0, chunk: "c") }
        let byShape = PackedLayout.Path(
            field: "shape_id", table: "_shapes", key: "shape_key",
            source: "_shapes i CROSS JOIN _shape_chunks c ON c.shape_key = i.shape_key",
            extrasKey: "i.extras_key",
            columns: (["c.position", "c.point_count"] + cells).joined(separator: ", "), rowsForID: 300)
        return PackedLayout(
            file: .shapes, paths: [byShape], sequenceField: "shape_pt_sequence",
            sequenceOrder: "i.shape_key, c.chunk_key", rowCount: 600_000, cursorMaker: { _ in { ShapeCursor($0) } })
    }

    private let groups: GroupScan
    // See `GroupScan`.
    @exclusivity(unchecked) private var chunk: ResultSet?
    @exclusivity(unchecked) private var index: Int = 0
    @exclusivity(unchecked) private var count: Int = 0
    /// By field. Nil until it is unpacked.
    @exclusivity(unchecked) private var numbers: [[Double]?] = Array(repeating: nil, count: 1 + packedNames.count)
    @exclusivity(unchecked) private var sequences: [Int] = []

    private init(_ groups: GroupScan) {
        self.groups = groups
    }

    func start(plan: Int, values: FunctionArguments) throws -> Bool {
        try groups.start(plan: plan, values: values)
        return try nextChunk()
    }

    func advance() throws -> Bool {
        index += 1
        return try index < count || nextChunk()
    }

    func stop() {
        groups.stop()
    }

    func write(column: Int, to cell: ResultCell) throws {
        switch groups.columns[column] {
        case .feed:
            groups.writeFeed(to: cell)
        case .id:
            try groups.writeID(to: cell)
        case .extra(let extra):
            let position = (chunk?.int(at: GroupScan.firstOwnColumn) ?? 0) &+ index
            try groups.writeExtra(extra, at: position, firstPage: groups.extrasKey, to: cell)
        case .field(Self.sequenceField):
            if sequences.isEmpty, let chunk {
                sequences = try PackedColumn.integers(in: chunk, from: firstCell(of: Self.sequenceField), count: count)
            }
            cell.set(sequences[index] &+ index)
        case .field(let field):
            if numbers[field] == nil, let chunk {
                numbers[field] = try PackedColumn.numbers(in: chunk, from: firstCell(of: field), count: count)
            }
            // As in the view, adding zero takes the sign from -0.
            if let numbers = numbers[field], !numbers.isEmpty { cell.set(numbers[index] + 0) }
        }
    }

    private func firstCell(of field: Int) -> Int {
        GroupScan.firstOwnColumn + 2 + 4 * (field - 1)
    }

    private func nextChunk() throws -> Bool {
        while let chunk = try groups.next() {
            self.chunk = chunk
            (index, count) = (0, min(chunk.int(at: GroupScan.firstOwnColumn + 1), FileQuery.pageSize))
            for field in numbers.indices { numbers[field] = nil }
            sequences = []
            if count > 0 { return true }
        }
        return false
    }
}
