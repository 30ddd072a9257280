extension StoredTable {
    /// A null `service_key` never runs: the service is unknown, or the row only gives a frequency its offsets.
    /// `start_seconds` may be negative, where a frequency's first stop has an arrival before its departure.
    static let runs: StoredTable = StoredTable(
        "_runs", ["timing_key", "start_seconds", "trip_key", "kind", "service_key", "extras_key"],
        indexes: ["trip_key, kind"])
}

extension TableWriter<RunsTable> {
    package init(writer: BatchWriter) {
        self.init(.runs, writer: writer)
    }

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
