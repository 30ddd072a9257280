import TransitModel
import TransitSQLite

// How a row of each table is appended. `StoredTable` lists the columns.

/// Any of the tables with a row for each row of a GTFS file, such as `_trips`.
package enum FileRowsTable {}

extension TableWriter<FileRowsTable> {
    /// A row's cells are its number, then `fields`, its unknown cells if it has any, and `derivedColumns`.
    package init(
        _ table: StoredTable, fields: [GTFSField], hasExtraCells: Bool, derivedColumns: [String], writer: BatchWriter
    ) {
        let columns = [table.keyColumn] + fields.map(\.name) + (hasExtraCells ? ["extra_cells"] : []) + derivedColumns
        self.init(table, columns: columns, writer: writer)
    }
}

/// `_other_rows`: the rows of files that GTFS does not define, each as a JSON array.
package enum OtherRowsTable {}

extension TableWriter<OtherRowsTable> {
    package mutating func append(cells: UnsafeRawBufferPointer, file: FileKey) throws {
        appendNextKey()
        batch.append(key: file)
        batch.append(text: cells)
        try endRow()
    }
}

extension TableWriter<ZonesTable> {
    package mutating func append(name: String) throws {
        try append(row: nextKey, name)
    }
}

extension TableWriter<ServicesTable> {
    package mutating func append(id: String, days: (first: Int, last: Int), weekdays: Int, exceptions: [Int32]) throws {
        try append(row: nextKey, id, days.first, days.last, weekdays, ServicesTable.bytes(ofExceptions: exceptions))
    }
}

/// `_exception_months`: the days of a month that calendar_dates.txt adds to a service, and removes from it.
package enum ExceptionMonthsTable {}

extension TableWriter<ExceptionMonthsTable> {
    package mutating func append(
        month: Int, service: ServiceKey, added: UInt32, removed: UInt32, isStoredAsRows: Bool
    ) throws {
        for value in [month, service.rawValue, Int(added), Int(removed)] { batch.append(value) }
        batch.append(isStoredAsRows)
        try endRow()
    }
}

extension TableWriter<PatternsTable> {
    package mutating func append(route: RouteKey?, zone: ZoneKey, stopCount: Int, lastStop: StopKey?) throws {
        try append(row: nextKey, route, zone, stopCount, lastStop)
    }
}

extension TableWriter<PatternStopsTable> {
    /// `details` are the other stored fields that the feed has.
    package init(details: [GTFSField], writer: BatchWriter) {
        let fields = ["stop_sequence", "shape_dist_traveled"] + details.map(\.name)
        self.init(.patternStops, columns: PatternStopsTable.derivedColumns + fields, writer: writer)
    }

    /// `distance` is NaN where it is blank.
    package mutating func append(
        pattern: PatternKey, position: Int, stop: StopKey?, hasArrival: Bool, hasDeparture: Bool, isTimed: Bool,
        canBoard: Bool, canAlight: Bool, sequence: Int, distance: Double, details: [SQLiteValue]
    ) throws {
        batch.append(key: pattern)
        batch.append(position)
        batch.append(key: stop)
        for flag in [hasArrival, hasDeparture, isTimed, canBoard, canAlight] { batch.append(flag) }
        batch.append(sequence)
        batch.append(distance)
        for value in details { batch.append(value) }
        try endRow()
    }
}

extension TableWriter<TimingsTable> {
    package mutating func append(_ timing: Timing, pattern: PatternKey) throws {
        batch.append(key: nextKey)
        batch.append(key: pattern)
        timing.append(to: &batch)
        try endRow()
    }
}

extension TableWriter<RunsTable> {
    package mutating func append(_ run: StoredRun, timing: TimingKey, extraCells: ExtraCellsKey?) throws {
        batch.append(key: timing)
        batch.append(run.startSeconds)
        batch.append(key: run.tripKey)
        batch.append(run.kind.rawValue)
        batch.append(key: run.serviceKey)
        batch.append(key: extraCells)
        try endRow()
    }
}

/// `_shape_chunks`: up to 64 points of a shape, from its point `position` on. See `PackedColumn`.
package enum ShapeChunksTable {}

extension TableWriter<ShapesTable> {
    package mutating func append(_ shape: Key<ShapesTable>, id: String, extraCells: ExtraCellsKey?) throws {
        try append(row: shape, id, extraCells)
    }
}

extension TableWriter<ShapeChunksTable> {
    package mutating func append(
        shape: Key<ShapesTable>, positions: Range<Int>, sequences: PackedColumn, latitudes: PackedColumn,
        longitudes: PackedColumn, distances: PackedColumn
    ) throws {
        appendNextKey()
        for value in [shape.rawValue, positions.lowerBound, positions.count] { batch.append(value) }
        for column in [sequences, latitudes, longitudes, distances] { column.append(to: &batch) }
        try endRow()
    }
}

extension TableWriter<ExtraCellsTable> {
    package mutating func append(page: UnsafeRawBufferPointer) throws {
        appendNextKey()
        batch.append(text: page)
        try endRow()
    }
}
