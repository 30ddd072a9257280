import TransitSQLite

/// The part of a cursor that stop times and shapes share: it goes from group to group, and gives the cells that do not
/// depend on how a group is packed.
final class GroupScan {
    /// Which of a plan's statements the values of its conditions call for.
    private struct Variant: Hashable {
        let plan: Int
        let hasKeys: Bool
        let isOneID: Bool
        let hasFirstID: Bool
        let hasLastID: Bool
    }

    /// A group's row begins with its key, its id and the key of its unknown cells.
    static var firstOwnColumn: Int { 3 }

    let columns: [UnpackedTable.Column]
    // The table owns its cursors.
    private unowned let table: UnpackedTable
    // These are read for every cell, and no call is entered twice, so they need no check for overlapping access.
    @exclusivity(unchecked) private(set) var path: Int = 0
    @exclusivity(unchecked) private(set) var rows: ResultSet?
    @exclusivity(unchecked) private var statements: [Variant: ResultSet] = [:]
    @exclusivity(unchecked) private var key: Int = 0
    @exclusivity(unchecked) private var id: UnsafeRawBufferPointer = UnsafeRawBufferPointer(start: nil, count: 0)
    @exclusivity(unchecked) private var feed: (key: FeedKey, name: SQLiteValue) = (FeedKey(rawValue: -1), .null)
    private var extraPages: [Int: (key: Int, cells: [SQLiteValue])] = [:]

    init(_ table: UnpackedTable) {
        self.table = table
        columns = table.columns
    }

    func start(plan number: Int, values: FunctionArguments) throws {
        stop()
        let plan = table.plans[number]
        path = plan.path
        var keys: KeyRange?
        if plan.hasFeed, case .text(let name) = values.value(at: 0) {
            guard let feed = table.feeds.feed(named: name) else { return }
            keys = feed.keys
        }
        var (first, last): (SQLiteValue?, SQLiteValue?) = (nil, nil)
        for (index, comparison) in zip((plan.hasFeed ? 1 : 0)..., plan.idComparisons) {
            let value = values.value(at: index)
            switch comparison {
            case .atLeast: first = IDRanges.first(atLeast: value)
            case .atMost: last = IDRanges.last(atMost: value)
            case .equal:
                let range = try table.ids[plan.path].range(equalTo: value) { values.string(at: index) }
                (first, last) = (range.first, range.last)
            }
        }
        let isOneID = plan.idComparisons == [.equal] && first == last
        let variant = Variant(
            plan: number, hasKeys: keys != nil, isOneID: isOneID, hasFirstID: first != nil, hasLastID: last != nil)
        var arguments: [SQLiteValue] = []
        if let keys { arguments += [.integer(keys.first), .integer(keys.last)] }
        if let first { arguments.append(first) }
        if let last, !isOneID { arguments.append(last) }
        let rows = try statements[variant] ?? prepare(variant)
        try rows.restart(.positional(arguments))
        self.rows = rows
    }

    /// The next group's row, or nil at the end.
    func next() throws -> ResultSet? {
        guard let rows, try rows.next() else { return nil }
        (key, id) = (rows.int(at: 0), rows.bytes(at: 1))
        if key >> 32 != feed.key.rawValue {
            let stored = try table.feeds.feed(of: Key<FeedsTable>(rawValue: key))
            feed = (stored.key, .text(stored.name))
        }
        return rows
    }

    func stop() {
        rows?.close()
        rows = nil
    }

    /// The first page of the group's unknown cells.
    var extrasKey: Int? { rows?.optionalInt(at: 2) }

    func writeFeed(to cell: ResultCell) {
        cell.set(feed.name)
    }

    /// The id by which the path finds its groups.
    func writeID(to cell: ResultCell) throws {
        guard id.isEmpty else { return cell.set(text: id) }
        // The plan did not know that it would be needed.
        let path = table.layout.paths[self.path]
        let sql = "SELECT \(path.field) FROM \(path.table) WHERE \(path.key) = ?"
        cell.set(try table.database.fetchFirst(sql, [key]) { $0.value(at: 0) } ?? .null)
    }

    /// `position` is the row's place in its trip or shape.
    func writeExtra(_ column: Int, at position: Int, firstPage: Int?, to cell: ResultCell) throws {
        guard let firstPage, let index = table.extraColumns[column].indexes[feed.key] else {
            return
        }
        let (page, place) = position.quotientAndRemainder(dividingBy: FileQuery.pageSize)
        if extraPages[column]?.key != firstPage &+ page {
            let cells = try table.database.fetchAll(
                """
                SELECT CAST(json_extract(value, '$[' || ? || ']') AS TEXT) FROM _extra_cells, json_each(cells)
                WHERE page_key = ?
                """, [index, firstPage &+ page]
            ) { $0.value(at: 0) }
            extraPages[column] = (firstPage &+ page, cells)
        }
        if let cells = extraPages[column]?.cells, cells.indices.contains(place) { cell.set(cells[place]) }
    }

    private func prepare(_ variant: Variant) throws -> ResultSet {
        let plan = table.plans[variant.plan]
        let path = table.layout.paths[plan.path]
        var conditions = ["1"]
        if variant.hasKeys { conditions.append("i.\(path.key) BETWEEN ? AND ?") }
        if variant.hasFirstID { conditions.append("i.\(path.field) \(variant.isOneID ? "=" : ">=") ?") }
        if variant.hasLastID, !variant.isOneID { conditions.append("i.\(path.field) <= ?") }
        let rows = try table.database.prepare(
            "\(plan.select) WHERE \(conditions.joined(separator: " AND ")) \(plan.order)")
        statements[variant] = rows
        return rows
    }
}
