import CTransitSQLite

/// A read-only table whose rows come from Swift: https://sqlite.org/vtab.html.
package protocol VirtualTable: AnyObject {
    /// A `CREATE TABLE` statement for its columns. It has to be `WITHOUT ROWID`.
    var declaration: String { get }

    /// SQLite asks about several ways to use the table, and takes the cheapest.
    func plan(for request: ScanRequest) -> ScanPlan
    func makeCursor() -> any VirtualCursor
}

/// A place in the rows of a `VirtualTable`. It is used for one scan after another.
package protocol VirtualCursor: AnyObject {
    /// Goes to the first row, and returns whether there is one. `values` are those of the plan's `conditions`.
    func start(plan: Int, values: FunctionArguments) throws -> Bool
    /// Goes to the next row, and returns whether there is one.
    func advance() throws -> Bool
    func write(column: Int, to cell: ResultCell) throws
    /// Ends any statement that it is running.
    func stop()
}

/// What a query wants of a virtual table. Columns count from 0.
package struct ScanRequest {
    package enum Comparison {
        case equal
        /// `>=` or `>`.
        case atLeast
        /// `<=` or `<`.
        case atMost
    }

    /// A comparison of a column, byte by byte, with a value that will be known when the scan starts.
    package struct Condition {
        package let column: Int
        package let comparison: Comparison
        let place: Int
    }

    /// A test of a column with `=`, `IS` or `IN`, whether or not its value will be known when the scan starts.
    package struct Equality {
        package let column: Int
        /// Whether it can be a `Condition`.
        package let isByteByByte: Bool
        /// Whether its value may come from the row of another table.
        package let mayBeJoin: Bool
        package let mayBeIn: Bool
    }

    package let conditions: [Condition]
    package let equalities: [Equality]
    /// The order that would spare SQLite a sort.
    package let order: [(column: Int, isDescending: Bool)]
    private let usedColumns: UInt64

    init(_ info: UnsafeMutablePointer<sqlite3_index_info>) {
        let constraints = UnsafeBufferPointer(start: info.pointee.aConstraint, count: Int(info.pointee.nConstraint))
        func isBinary(_ place: Int) -> Bool {
            sqlite3_stricmp(sqlite3_vtab_collation(info, Int32(place)), "BINARY") == 0
        }
        conditions = constraints.enumerated().compactMap { place, constraint in
            guard constraint.usable != 0, let comparison = Comparison(code: Int32(constraint.op)), isBinary(place)
            else { return nil }
            return Condition(column: Int(constraint.iColumn), comparison: comparison, place: place)
        }
        equalities = constraints.enumerated().compactMap { place, constraint in
            guard constraint.op == SQLITE_INDEX_CONSTRAINT_EQ || constraint.op == SQLITE_INDEX_CONSTRAINT_IS else {
                return nil
            }
            let isIn = transit_sqlite_constraint_is_in(info, Int32(place))
            return Equality(
                column: Int(constraint.iColumn),
                isByteByByte: constraint.op == SQLITE_INDEX_CONSTRAINT_EQ && isBinary(place),
                mayBeJoin: isIn != 1 && transit_sqlite_constraint_is_constant(info, Int32(place)) == 0,
                mayBeIn: isIn != 0)
        }
        order = UnsafeBufferPointer(start: info.pointee.aOrderBy, count: Int(info.pointee.nOrderBy)).map {
            (Int($0.iColumn), $0.desc != 0)
        }
        usedColumns = info.pointee.colUsed
    }

    /// Only a hint: SQLite may read the columns of the primary key without saying so.
    package func uses(column: Int) -> Bool {
        // The last bit stands for all later columns too.
        usedColumns >> min(column, 63) & 1 != 0
    }
}

extension ScanRequest.Comparison {
    fileprivate init?(code: Int32) {
        switch code {
        case SQLITE_INDEX_CONSTRAINT_EQ: self = .equal
        case SQLITE_INDEX_CONSTRAINT_GE, SQLITE_INDEX_CONSTRAINT_GT: self = .atLeast
        case SQLITE_INDEX_CONSTRAINT_LE, SQLITE_INDEX_CONSTRAINT_LT: self = .atMost
        default: return nil
        }
    }
}

/// How a virtual table would meet a request.
package struct ScanPlan {
    /// What `VirtualCursor.start` gets.
    let number: Int
    /// What `EXPLAIN QUERY PLAN` shows.
    let name: StaticString
    /// Those that narrow the scan. It may give rows that fail them, since SQLite tests each row again.
    let conditions: [ScanRequest.Condition]
    let isInOrder: Bool
    let rowCount: Int

    package init(number: Int, name: StaticString, conditions: [ScanRequest.Condition], isInOrder: Bool, rowCount: Int) {
        self.number = number
        self.name = name
        self.conditions = conditions
        self.isInOrder = isInOrder
        self.rowCount = rowCount
    }
}

/// Takes the value of a virtual table's cell, or of a custom function. It is NULL unless it is set.
package struct ResultCell {
    let context: OpaquePointer?

    package func set(_ number: Int) {
        sqlite3_result_int64(context, Int64(number))
    }

    package func set(_ number: Double) {
        sqlite3_result_double(context, number)
    }

    package func set(text: UnsafeRawBufferPointer) {
        // An empty buffer may have no address, which would mean NULL.
        guard let start = text.baseAddress?.assumingMemoryBound(to: CChar.self) else {
            return sqlite3_result_text(context, "", 0, transit_sqlite_transient())
        }
        sqlite3_result_text64(context, start, UInt64(text.count), transit_sqlite_transient(), UInt8(SQLITE_UTF8))
    }

    package func set(_ value: SQLiteValue) {
        switch value {
        case .null: sqlite3_result_null(context)
        case .integer(let number): set(number)
        case .real(let number): set(number)
        case .text(var text): text.withUTF8 { set(text: UnsafeRawBufferPointer($0)) }
        case .blob(let bytes) where bytes.isEmpty: sqlite3_result_zeroblob(context, 0)
        case .blob(let bytes): sqlite3_result_blob64(context, bytes, UInt64(bytes.count), transit_sqlite_transient())
        }
    }
}
