import TransitFeedIO
import TransitModel
import TransitSystem

/// The rows that were kept of one file. Their memory comes in pages and never moves, so a `WrittenRow` is just a pointer.
final class WrittenTable: RandomAccessCollection {
    private static var rowsInPage: Int { 1024 }

    let definition: GTFSFile
    let texts: Texts
    private(set) var endIndex: Int = 0
    /// Those that have a slot, from slot 1 on.
    private let fields: [GTFSField]
    private let slots: UnsafeMutablePointer<UInt8> = .allocate(capacity: FieldName.allCases.count)
    private var pages: [UnsafeMutablePointer<Int>] = []
    private var indexes: [CellSlot: RowIndex] = [:]

    init(_ definition: GTFSFile, fields: [GTFSField] = [], texts: Texts) {
        self.definition = definition
        self.fields = fields
        self.texts = texts
        for field in FieldName.allCases { slots[field.ordinal] = UInt8(slot(named: field.name) ?? 0) }
        addPage()
    }

    deinit {
        slots.deallocate()
        for page in pages { page.deallocate() }
    }

    var startIndex: Int { 0 }
    var fileName: String { definition.fileName }

    subscript(index: Int) -> WrittenRow {
        WrittenRow(cells: cells(of: index), slots: slots, table: self)
    }

    /// Where the next row is to be written. It can then be read at `endIndex`, and is overwritten unless it is kept.
    var nextCells: UnsafeMutablePointer<Int> { cells(of: endIndex) }

    func keepNextRow() {
        endIndex += 1
        if endIndex.isMultiple(of: Self.rowsInPage) { addPage() }
    }

    func slot(named name: String) -> CellSlot? {
        fields.firstIndex { $0.name == name }.map { $0 + 1 }
    }

    func slot(of field: FieldName) -> CellSlot? {
        slots[field.ordinal] == 0 ? nil : CellSlot(slots[field.ordinal])
    }

    func field(at slot: CellSlot) -> GTFSField {
        fields[slot - 1]
    }

    func index(by field: FieldName) -> RowIndex {
        index(byFieldNamed: field.name)
    }

    /// The field must hold text. The index is made on first use, which must come after the last row.
    func index(byFieldNamed name: String) -> RowIndex {
        let slot = slot(named: name) ?? 0
        let index = indexes[slot] ?? RowIndex(self, by: slot)
        indexes[slot] = index
        return index
    }

    private func cells(of index: Int) -> UnsafeMutablePointer<Int> {
        pages[index / Self.rowsInPage] + index % Self.rowsInPage * (fields.count + 1)
    }

    private func addPage() {
        pages.append(.allocate(capacity: Self.rowsInPage * (fields.count + 1)))
    }
}

/// A table's rows by the text in one column. Those with the same text are in the file's order.
struct RowIndex {
    private unowned let table: WrittenTable
    private let lists: Lists<Int32>
    private let textCount: Int

    init(_ table: WrittenTable, by slot: CellSlot) {
        self.table = table
        textCount = table.reduce(0) { max($0, ($1.text(at: slot)?.index ?? -1) + 1) }
        lists = Lists(count: table.count, listCount: textCount) { table[$0].text(at: slot)?.index }
    }

    subscript(text: Text?) -> [WrittenRow] {
        numbers(of: text).map { table[Int($0)] }
    }

    /// Where an id is repeated, its first row is the one that counts.
    func first(_ text: Text?) -> WrittenRow? {
        numbers(of: text).first.map { table[Int($0)] }
    }

    func contains(_ text: Text?) -> Bool {
        !numbers(of: text).isEmpty
    }

    /// The rows of each text that the column has.
    var groups: some Sequence<[WrittenRow]> {
        texts.lazy.map { self[$0] }
    }

    var groupCount: Int { texts.count }

    private var texts: [Text] {
        (0..<textCount).lazy.map { Text(number: Int32($0)) }.filter(contains)
    }

    private func numbers(of text: Text?) -> ArraySlice<Int32> {
        guard let text, text.index < textCount else { return [] }
        return lists[text.index]
    }
}
