/// The migration from format 1 to format 2. It only adds, so SQL that is written for format 1 works on both.
enum FormatTwo {
    static let migration: String = feeds + savedStops + realtimeSources + streets

    /// `importer_version` is that of the importer that read the feed, and format 1 had only the first.
    /// `validators_url` is the URL that gave `etag` and `last_modified`, after redirects. It is null where unknown.
    /// `option_filter` is the filter that the feed was cut by, as `FeedFilter.storedText` gives it.
    private static let feeds: String = """
        ALTER TABLE main._feeds ADD COLUMN importer_version INTEGER NOT NULL DEFAULT 1;
        ALTER TABLE main._feeds ADD COLUMN validators_url TEXT;
        ALTER TABLE main._feeds ADD COLUMN option_filter TEXT;
        """

    /// `routes`, a name or an id on each line, and `direction_id` narrow a saved stop's board.
    /// A row with an empty `stop_id`, which no stop has, is the position `stop_lat`, `stop_lon`.
    private static let savedStops: String = """
        ALTER TABLE main._saved_stops ADD COLUMN routes TEXT;
        ALTER TABLE main._saved_stops ADD COLUMN direction_id INTEGER;
        """

    /// The user's own data, like saved stops: it names its feed, so that it outlives every import.
    ///
    /// `position` orders a feed's sources. `headers` has `Name: value` on each line. In those and in a URL, the name
    /// of an environment variable stands for each key, so that none is stored.
    private static let realtimeSources: String = """
        CREATE TABLE main._realtime_sources(
            feed TEXT NOT NULL, position INTEGER NOT NULL, source TEXT NOT NULL, headers TEXT,
            PRIMARY KEY(feed, position)) WITHOUT ROWID;
        """

    /// See `StreetsTable` and `StreetTile`.
    private static let streets: String = """
        CREATE TABLE main._streets(source, imported_at, meters, south, west, north, east);
        CREATE TABLE main._street_tiles(tile INTEGER PRIMARY KEY, junction_count, shared_junctions, edges, points);
        """
}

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

/// The migration from format 3 to format 4.
enum FormatFour {
    static let migration: String = packedTables + streetEnds + places + backdrop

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

    /// See `BackdropTable`. The box comes first, so that a search need not read on into a long row.
    private static let backdrop: String = """
        CREATE TABLE main._backdrop(south, west, north, east, layer, name, parts);
        """

    /// See `PlacesTable` and `PlaceNamesTable`.
    private static let places: String = """
        CREATE TABLE main._place_totals(place_count, covers_all_streets);
        CREATE TABLE main._places(
            place_key INTEGER PRIMARY KEY, name, kind, prominence, north, east, radius, address, district, town,
            postcode, houses, lines);
        CREATE TABLE main._place_names(name_key INTEGER PRIMARY KEY, place_key, name);
        CREATE TABLE main._place_words(use, word, names, UNIQUE(use, word));
        """
}
