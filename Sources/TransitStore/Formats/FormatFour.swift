/// The migration from format 3 to format 4.
enum FormatFour {
    static let migration: String = packedTables + streetEnds

    /// A packed row gains its length, since one that ends early may read as a shorter whole. The rows only repeat other
    /// tables, and a feed gets them again when it is next imported.
    private static let packedTables: String = """
        DROP TABLE main._packed_stops;
        DROP TABLE main._packed_patterns;
        CREATE TABLE main._packed_stops(first_stop_key INTEGER PRIMARY KEY, byte_count INTEGER, stops);
        CREATE TABLE main._packed_patterns(pattern_key INTEGER PRIMARY KEY, byte_count INTEGER, stops, offsets, runs);
        """

    /// See `StreetsTable.LooseEnd`.
    private static let streetEnds: String = """
        CREATE TABLE main._street_ends(node, missing_node, north, east, PRIMARY KEY(node, missing_node)) WITHOUT ROWID;
        """
}
