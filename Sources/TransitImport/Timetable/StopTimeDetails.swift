import TransitCSV
import TransitFeedIO
import TransitModel
import TransitSQLite
import TransitStore

/// The fields of a stop time that have few distinct values: headsign, pickup, flex windows and so on.
/// Each combination is parsed once, and rows carry its number.
struct StopTimeDetails {
    struct Combination {
        /// For each of `fields`.
        fileprivate(set) var values: [SQLiteValue]
        let pickupType: Int?
        let dropOffType: Int?
        /// It names a zone or a group of stops.
        let hasLocation: Bool
        /// It has a window of time in place of times.
        let hasWindow: Bool
        fileprivate let unreadableColumns: [Int]
        fileprivate let firstLine: Int
    }

    /// Those that the file has.
    private(set) var fields: [GTFSField]
    private(set) var combinations: [Combination] = []
    private let columns: [Int]
    private var seen: Interner = Interner()
    private var key: [UInt8] = Array(repeating: 0, count: 256)
    /// The numbers of recent short keys, each in the slot that its hash picks.
    private var recent: [(key: UInt64, number: Int)] = Array(repeating: (0, 0), count: 256)
    /// Kept apart from `combinations`, since each row touches them.
    private var usage: [(count: Int, hasUnreadable: Bool)] = []

    init(table: FeedTable) {
        var (fields, columns): ([GTFSField], [Int]) = ([], [])
        for field in PatternStopsTable.storedFields
        where field.name != "stop_sequence" && field.name != "shape_dist_traveled" {
            guard case let column = table.column(of: field.name), column != FeedTable.absent else { continue }
            fields.append(field)
            columns.append(column)
        }
        precondition(columns.count < 16, "a short key has room for 15 cells")
        (self.fields, self.columns) = (fields, columns)
    }

    @inline(__always)
    mutating func number(of row: CSVRow, in table: FeedTable) throws -> Int {
        let number: Int
        if let key = shortKey(of: row) {
            let slot = Int(truncatingIfNeeded: (key &* 0x9E37_79B9_7F4A_7C15) >> 56)
            if recent[slot].key != key { recent[slot] = (key, try lookUp(row, in: table)) }
            number = recent[slot].number
        } else {
            number = try lookUp(row, in: table)
        }
        usage[number].count &+= 1
        if usage[number].hasUnreadable {
            for column in combinations[number].unreadableColumns { table.report(.unreadableValue, row, column: column) }
        }
        return number
    }

    func registerReferences(in references: inout References, file: String) {
        for (index, field) in fields.enumerated() where !field.references.isEmpty {
            var tally = ValueTally()
            for (combination, usage) in zip(combinations, usage) {
                guard case .text(var id) = combination.values[index] else { continue }
                id.withUTF8 { tally.add(Bytes($0), line: combination.firstLine, count: usage.count) }
            }
            references.note(tally, of: field, in: file)
        }
    }

    /// Leaves out the fields that every row has left blank, which would only slow the writing. No row may follow.
    mutating func dropBlankFields() {
        let filled = fields.indices.filter { field in combinations.contains { $0.values[field] != .null } }
        fields = filled.map { fields[$0] }
        for index in combinations.indices { combinations[index].values = filled.map { combinations[index].values[$0] } }
    }

    /// The cells packed into one word, four bits each, or nil unless each is a digit or blank. Most rows are like that,
    /// and such a key is far cheaper than one in memory. A leading 1 keeps it apart from an unused slot of `recent`.
    @inline(__always)
    private func shortKey(of row: CSVRow) -> UInt64? {
        var key: UInt64 = 1
        for column in columns {
            let cell = row[column]
            guard cell.isEmpty || (cell.count == 1 && cell[0] &- UInt8(ascii: "0") < 10) else { return nil }
            key = key << 4 | (cell.isEmpty ? 0xF : UInt64(cell[0] & 0xF))
        }
        return key
    }

    private mutating func lookUp(_ row: CSVRow, in table: FeedTable) throws -> Int {
        let length = fillKey(from: row)
        return try key.withUnsafeBytes { seen.index(of: Bytes(rebasing: $0[..<length])) }
            ?? add(row, keyLength: length, in: table)
    }

    /// Joins the cells with NULs, which no cell holds, and returns the length.
    @inline(__always)
    private mutating func fillKey(from row: CSVRow) -> Int {
        var length = 0
        for column in columns { length &+= row[column].count &+ 1 }
        if length > key.count { key = Array(repeating: 0, count: length * 2) }
        let columns = columns
        key.withUnsafeMutableBytes { key in
            var end = 0
            for column in columns {
                let cell = row[column]
                if cell.count == 1 {
                    key[end] = cell[0]
                } else if cell.count > 1 {
                    UnsafeMutableRawBufferPointer(rebasing: key[end...]).copyMemory(from: cell)
                }
                key[end &+ cell.count] = 0
                end &+= cell.count &+ 1
            }
        }
        return length
    }

    @inline(never)
    private mutating func add(_ row: CSVRow, keyLength: Int, in table: FeedTable) throws -> Int {
        var values: [SQLiteValue] = []
        for (field, column) in zip(fields, columns) {
            values.append(try table.value(row, column, as: field.kind).stored)
        }
        func value(_ name: String) -> SQLiteValue { fields.firstIndex { $0.name == name }.map { values[$0] } ?? .null }
        func integer(_ name: String) -> Int? { if case .integer(let number) = value(name) { number } else { nil } }
        let unreadable = zip(columns, values).filter { $1 == .null && !row[$0].isEmpty }.map(\.0)
        combinations.append(
            Combination(
                values: values, pickupType: integer("pickup_type"),
                dropOffType: integer("drop_off_type"),
                hasLocation: value("location_id") != .null || value("location_group_id") != .null,
                hasWindow: value("start_pickup_drop_off_window") != .null
                    || value("end_pickup_drop_off_window") != .null,
                unreadableColumns: unreadable, firstLine: row.line))
        usage.append((0, !unreadable.isEmpty))
        let key = key
        return key.withUnsafeBytes { seen.insert(Bytes(rebasing: $0[..<keyLength])).index }
    }
}
