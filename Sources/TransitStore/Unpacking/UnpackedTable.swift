import TransitModel
import TransitSQLite

/// How the rows of a file are stored in *groups*, each of which one row of a query stands for.
struct PackedLayout {
    /// A way to find groups by an id.
    struct Path {
        /// The column of the view that has the id.
        let field: String
        /// The table of the ids, and its key. In `source` it has the alias `i`.
        let table: String
        let key: String
        /// What follows `FROM`.
        let source: String
        let extrasKey: String
        /// What the cursor reads, from `GroupScan.firstOwnColumn` on.
        let columns: String
        /// What follows those: SQL for each field, which is read only where the query uses that field.
        var cells: [String] = []
        /// About how many rows have one id, in a large city.
        let rowsForID: Int
    }

    let file: GTFSFile
    /// The first is by the id that is part of the file's key, and has every group.
    let paths: [Path]
    let sequenceField: String
    /// What orders the groups of one id by `sequenceField`, on the first path.
    let sequenceOrder: String
    /// About how many rows a large city has, as the fixed statistics of `FormatOne` would have it.
    let rowCount: Int
    /// Is called once for a table, so that its cursors can share what they read.
    let cursorMaker: (UnpackedTable) -> (GroupScan) -> any VirtualCursor
}

/// The virtual table for one view: its columns, and the SQL that finds the groups of rows which a query wants.
final class UnpackedTable: VirtualTable {
    enum Column {
        case feed
        /// The id of the trip or shape, which is that of the first path.
        case id
        /// Another of the file's fields or of our additions, by its place among them.
        case field(Int)
        /// A column that GTFS does not define, by its place in `extraColumns`.
        case extra(Int)
    }

    /// The conditions come in this order: the feed, if there is one, and then those on the path's id.
    struct Plan: Equatable {
        let path: Int
        let hasFeed: Bool
        let idComparisons: [ScanRequest.Comparison]
        let select: String
        let order: String
    }

    let layout: PackedLayout
    let database: Database
    let declaration: String
    let columns: [Column]
    let extraColumns: [ViewDefinitions.ExtraColumn]
    let feeds: FeedCatalog
    /// For each path.
    let ids: [IDRanges]
    private(set) var plans: [Plan] = []
    /// The tests of its ids in the queries that it has planned.
    private(set) var idEqualities: [ScanRequest.Equality] = []
    /// Whether one of them joins it by no id but by another column, such as a headsign. SQLite can make an index of a
    /// view for that, but would read a whole virtual table for each row of the other.
    private(set) var lacksIndexForJoin: Bool = false
    private let columnNames: [String]
    private lazy var cursorMaker: (GroupScan) -> any VirtualCursor = layout.cursorMaker(self)

    init(_ layout: PackedLayout, in database: Database) throws {
        let query = FileQuery(layout.file)
        let idField = layout.paths[0].field
        self.layout = layout
        self.database = database
        feeds = try FeedsTable(database: database).catalog()
        ids = layout.paths.map { IDRanges(column: $0.field, table: $0.table, database: database) }
        extraColumns = try ViewDefinitions(for: database, feed: .lookedUp).extraColumns(ofView: layout.file.name)

        // A type decides how a column compares with a value of another type, and the view's computed times have none.
        let fields =
            query.fields.map { (name: $0.field.name, type: $0.sql.hasPrefix("CASE") ? "" : $0.field.kind.sqlType) }
            + query.additions.map { (name: $0.name, type: "INTEGER") }
        let all = [(name: "feed", type: "TEXT")] + fields + extraColumns.map { (name: $0.name, type: "TEXT") }
        columnNames = all.map(\.name)
        columns =
            [.feed] + fields.indices.map { fields[$0].name == idField ? .id : .field($0) }
            + extraColumns.indices.map(Column.extra)
        declaration = """
            CREATE TABLE x(\(all.map { "\(SQL.identifier($0.name)) \($0.type)" }.joined(separator: ", ")),
                PRIMARY KEY(feed, \(idField), \(layout.sequenceField))) WITHOUT ROWID
            """
    }

    var name: String { layout.file.name }

    func makeCursor() -> any VirtualCursor {
        cursorMaker(GroupScan(self))
    }

    func plan(for request: ScanRequest) -> ScanPlan {
        func condition(on name: String, _ comparison: ScanRequest.Comparison) -> ScanRequest.Condition? {
            request.conditions.first { columnNames[$0.column] == name && $0.comparison == comparison }
        }
        noteEqualities(of: request)
        let pathWithID = layout.paths.firstIndex { condition(on: $0.field, .equal) != nil }
        let path = layout.paths[pathWithID ?? 0]
        let comparisons: [ScanRequest.Comparison] = pathWithID == nil ? [.atLeast, .atMost] : [.equal]
        let idConditions = comparisons.compactMap { condition(on: path.field, $0) }
        // Where all rows are of one feed, finding them by it is no quicker.
        let feedCondition = feeds.all.count > 1 ? condition(on: "feed", .equal) : nil
        let order = pathWithID ?? 0 == 0 ? orderSQL(for: request.order) : nil

        let plan = Plan(
            path: pathWithID ?? 0, hasFeed: feedCondition != nil, idComparisons: idConditions.map(\.comparison),
            select: selectSQL(on: path, for: request), order: order ?? "")
        let number = plans.firstIndex(of: plan) ?? plans.count
        if number == plans.count { plans.append(plan) }
        // As in SQLite's own estimates, each bound leaves a quarter of the rows.
        let rowCount = pathWithID == nil ? layout.rowCount >> (2 * idConditions.count) : path.rowsForID
        return ScanPlan(
            number: number, name: pathWithID == nil ? "every row" : "by id",
            conditions: (feedCondition.map { [$0] } ?? []) + idConditions, isInOrder: order != nil,
            rowCount: feedCondition == nil ? rowCount : rowCount / 2)
    }

    private func noteEqualities(of request: ScanRequest) {
        let equalities = request.equalities.filter { $0.column >= 0 && columnNames[$0.column] != "feed" }
        let onIDs = equalities.filter { $0.isByteByByte && layout.paths.map(\.field).contains(columnNames[$0.column]) }
        idEqualities += onIDs
        if onIDs.isEmpty, equalities.contains(where: \.mayBeJoin) { lacksIndexForJoin = true }
    }

    /// What the query does not use is not read.
    private func selectSQL(on path: PackedLayout.Path, for request: ScanRequest) -> String {
        let usesID = columnNames.firstIndex(of: path.field).map(request.uses) == true
        let usesExtras = columns.indices.suffix(extraColumns.count).contains(where: request.uses)
        // The fields follow the column `feed`.
        let cells = zip(1..., path.cells).map { request.uses(column: $0) ? ", \($1)" : ", NULL" }
        return """
            SELECT i.\(path.key), \(usesID ? "i.\(path.field)" : "NULL"), \(usesExtras ? path.extrasKey : "NULL"),
                \(path.columns)\(cells.joined()) FROM \(path.source)
            """
    }

    /// Nil where sorting the groups does not put the rows in that order.
    private func orderSQL(for order: [(column: Int, isDescending: Bool)]) -> String? {
        let path = layout.paths[0]
        var unsorted = [path.field: "i.\(path.field)"]
        if feeds.all.count > 1 { unsorted["feed"] = FeedColumn.lookupSQL(of: "i.\(path.key)") }
        var terms: [String] = []
        for (column, isDescending) in order {
            guard columnNames.indices.contains(column) else { return nil }
            if let sql = unsorted.removeValue(forKey: columnNames[column]) {
                terms.append(isDescending ? "\(sql) DESC" : sql)
            } else if columnNames[column] == layout.sequenceField, unsorted.isEmpty, !isDescending {
                break
            } else if columnNames[column] != "feed" {
                return nil
            }
        }
        return order.isEmpty ? nil : "ORDER BY \((terms + [layout.sequenceOrder]).joined(separator: ", "))"
    }
}
