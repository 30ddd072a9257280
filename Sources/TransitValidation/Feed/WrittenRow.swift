import TransitModel

/// A cell's place in a row. Slot 0 has the row's line.
typealias CellSlot = Int

struct SlotSet {
    private var bits: UInt32 = 0

    /// Every row has a line.
    static var everyRow: SlotSet { SlotSet(bits: 1) }

    mutating func insert(_ slot: CellSlot) {
        bits |= 1 &<< UInt32(truncatingIfNeeded: slot)
    }

    func overlaps(_ other: SlotSet) -> Bool {
        bits & other.bits != 0
    }

    func isSubset(of other: SlotSet) -> Bool {
        bits & ~other.bits == 0
    }
}

extension SlotSet {
    init(_ slots: [CellSlot]) {
        for slot in slots { insert(slot) }
    }
}

/// A row whose values could all be parsed. It is valid as long as its table, or for one check if it was not kept.
///
/// Each cell is one number: a text's number, an integer, seconds, `YYYYMMDD`, or the bits of a `Double`.
struct WrittenRow {
    /// No integer of a feed is this large, and as a `Double` it is not a number.
    static var blank: Int { .max }

    let cells: UnsafePointer<Int>
    /// By `FieldName.ordinal`. Zero where the file has no such column.
    let slots: UnsafePointer<UInt8>
    unowned(unsafe) let table: WrittenTable

    var line: Int { cells[0] }

    @inline(__always)
    func int(at slot: CellSlot) -> Int? {
        slot == 0 || cells[slot] == Self.blank ? nil : cells[slot]
    }

    @inline(__always)
    func text(at slot: CellSlot) -> Text? {
        int(at: slot).map { Text(number: Int32(truncatingIfNeeded: $0)) }
    }

    @inline(__always)
    func hasColumn(_ field: FieldName) -> Bool { slot(field) != 0 }
    @inline(__always)
    func has(_ field: FieldName) -> Bool { int(field) != nil }
    /// Also a time, in seconds.
    @inline(__always)
    func int(_ field: FieldName) -> Int? { int(at: slot(field)) }
    @inline(__always)
    func text(_ field: FieldName) -> Text? { text(at: slot(field)) }
    @inline(__always)
    func real(_ field: FieldName) -> Double? { int(field).map(Self.real) }

    func date(_ field: FieldName) -> CivilDate? { int(field).flatMap(CivilDate.init(gtfs:)) }

    /// Any value as GTFS writes it. Empty for a blank.
    @inline(never)
    func string(_ field: FieldName) -> String { string(at: slot(field)) ?? "" }

    func string(at slot: CellSlot) -> String? {
        switch value(at: slot) {
        case .text(let text): text
        case .integer(let number): String(number)
        case .real(let number): String(number)
        case .bool, .position, nil: nil
        }
    }

    /// A blank text is an empty one, as in MobilityData's report. Any other blank is no fact.
    func fact(_ field: FieldName) -> Fact? {
        let isText = table.definition.fields.contains { $0.name == field.name && $0.kind == .text }
        return (value(at: slot(field)) ?? (isText ? .text("") : nil)).map { Fact(name: field.rawValue, value: $0) }
    }

    /// Of a stop, or of a shape's point.
    var position: Coordinate? {
        Coordinate(ifKnown: real(.stopLat) ?? real(.shapePtLat), real(.stopLon) ?? real(.shapePtLon))
    }

    func spot(_ field: FieldName?, position: Coordinate? = nil) -> Spot {
        Spot(
            file: table.fileName, line: line, field: field?.name, value: field.flatMap { string(at: slot($0)) },
            position: position ?? self.position)
    }

    func spot(at slot: CellSlot) -> Spot {
        Spot(
            file: table.fileName, line: line, field: table.field(at: slot).name, value: string(at: slot),
            position: position)
    }

    /// The row's id, in a file whose key is one field.
    var entityID: String? {
        let keys = table.definition.keyFields
        return keys.count == 1 ? table.slot(named: keys[0].name).flatMap(string(at:)) : nil
    }

    @inline(__always)
    private func slot(_ field: FieldName) -> CellSlot { CellSlot(slots[field.ordinal]) }

    private static func real(_ cell: Int) -> Double { Double(bitPattern: UInt64(truncatingIfNeeded: cell)) }

    private func value(at slot: CellSlot) -> Fact.Value? {
        guard let cell = int(at: slot) else { return nil }
        return switch table.field(at: slot).kind {
        case .text, .amount: .text(table.texts[text(at: slot)])
        case .integer: .integer(cell)
        case .real: .real(Self.real(cell))
        case .date: .text(String(cell))
        case .time: .text(ServiceTime.text(seconds: cell))
        }
    }
}
