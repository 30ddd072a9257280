/// The migration from format 2 to format 3. It adds no data: a feed gets its packed rows when it is next imported.
enum FormatThree {
    static let migration: String = packedTables + narrowIndexes

    /// See `PackedStopsTable` and `PackedPatternsTable`.
    private static let packedTables: String = """
        CREATE TABLE main._packed_stops(first_stop_key INTEGER PRIMARY KEY, stops);
        CREATE TABLE main._packed_patterns(pattern_key INTEGER PRIMARY KEY, stops, offsets, runs);
        """

    /// They are made again, with more columns, along with any other index that is missing.
    private static let narrowIndexes: String = """
        DROP INDEX IF EXISTS main._transfers_by_from_stop_id;
        DROP INDEX IF EXISTS main._transfers_by_to_stop_id;
        DROP INDEX IF EXISTS main._transfers_by_from_trip_id;
        DROP INDEX IF EXISTS main._transfers_by_to_trip_id;
        """
}
