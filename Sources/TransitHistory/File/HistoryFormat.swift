/// The tables of a history file. A released format never changes, since its rows cannot be fetched again.
///
/// The file needs no feed: before the first run of a date is recorded, that date's whole timetable is copied in. Times
/// are Unix times. A BLOB is a row of `NumberPacker`'s numbers, which are protobuf's `sint64`.
enum HistoryFormat {
    /// It spells "TRNH".
    static let applicationID: Int = 0x5452_4E48
    static let version: Int = 1

    /// SQLite keeps the comments, so the file explains itself. Keys that can be deleted are never used again.
    static let tables: String = """
        CREATE TABLE recorded_feeds(feed_key INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
        CREATE TABLE recorded_days(
            day_key INTEGER PRIMARY KEY AUTOINCREMENT, feed_key INTEGER NOT NULL,
            service_date INTEGER NOT NULL, -- YYYYMMDD
            timezone TEXT NOT NULL,
            edition TEXT NOT NULL, -- Tells the import that its timetable was last copied from.
            UNIQUE(feed_key, service_date));
        CREATE TABLE recorded_stops(
            stop_key INTEGER PRIMARY KEY, feed_key INTEGER NOT NULL, stop_id TEXT NOT NULL, stop_name TEXT,
            stop_lat REAL, stop_lon REAL, parent_station TEXT, platform_code TEXT,
            timezone TEXT -- Null for that of the day.
        );
        CREATE INDEX recorded_stops_by_id ON recorded_stops(stop_id);
        CREATE TABLE recorded_routes(
            route_key INTEGER PRIMARY KEY, feed_key INTEGER NOT NULL, route_id TEXT NOT NULL, route_short_name TEXT,
            route_long_name TEXT, route_color TEXT, route_type INTEGER, agency_id TEXT, agency_name TEXT);
        CREATE INDEX recorded_routes_by_id ON recorded_routes(route_id);
        CREATE TABLE recorded_patterns(
            pattern_key INTEGER PRIMARY KEY AUTOINCREMENT, route_key INTEGER NOT NULL, direction_id INTEGER,
            headsign TEXT,
            -- For each call: its stop_key (0 with no stop or no time) and its stop_sequence, each less the one before,
            -- then the sum of 1 for a departure, 2 for an arrival, 4 for a timepoint and 8 for having no timetable.
            calls BLOB NOT NULL);
        CREATE INDEX recorded_patterns_by_route ON recorded_patterns(route_key);
        CREATE TABLE recorded_timings(
            timing_key INTEGER PRIMARY KEY AUTOINCREMENT, pattern_key INTEGER NOT NULL,
            -- For each call: its scheduled arrival and departure, each less the time before it, first starts_at.
            times BLOB NOT NULL);
        CREATE INDEX recorded_timings_by_pattern ON recorded_timings(pattern_key);
        CREATE TABLE recorded_runs(
            run_key INTEGER PRIMARY KEY, day_key INTEGER NOT NULL, timing_key INTEGER NOT NULL,
            trip_id TEXT NOT NULL, trip_short_name TEXT,
            kind INTEGER NOT NULL, -- 0 as listed, 1 of an exact frequency, 2 of a headway, 3 added.
            starts_at INTEGER NOT NULL,
            start_seconds INTEGER NOT NULL, -- The same, as the feed counts it.
            given_start INTEGER, -- The start_time in messages, for the kinds 2 and 3.
            vehicle_id TEXT,
            cancelled_at INTEGER, -- Since when messages have had it cancelled.
            -- For each call: flags, then the numbers that they announce. Bits 0-1 are the basis of an arrival and 2-3
            -- that of a departure: 0 none, 1 prediction, 2 stop status, 3 position. 16 is a skipped stop, 32 the
            -- time of the message with the prediction, and 64 the stop_key of another stop that took its place.
            -- Each time is less the one before it, first starts_at.
            observations BLOB);
        CREATE INDEX recorded_runs_by_day ON recorded_runs(day_key);
        CREATE TABLE recorded_evidence( -- What a run's observations follow from. Only a recorder reads it.
            run_key INTEGER PRIMARY KEY,
            -- Each time is less the one before it, first starts_at. A group of times opens with a bit for each that is
            -- there, and a list with its length. A text is a list of bytes.
            -- First the group of messages that last had it running, first and last had it cancelled, and last named
            -- a vehicle, with that text.
            -- Then a group for each call: the message that last expected it; a message and its prediction for the last
            -- timely arrival and departure, and the first of each in hindsight; the messages that last skipped it,
            -- first listed it, and last moved it, with that stop_key.
            -- Then for each report of a vehicle: flags, with 1 for being at its stop; its time; with 2 its latitude
            -- and longitude in 0.00001 degrees, less the last ones; with 4 the list of calls that may be its stop;
            -- with 8 the text of a vehicle other than the last.
            evidence BLOB NOT NULL);
        CREATE TRIGGER recorded_evidence_goes_with_its_run AFTER DELETE ON recorded_runs
            BEGIN DELETE FROM recorded_evidence WHERE run_key = old.run_key; END;
        CREATE TABLE recorded_periods( -- When messages came. Between two of these, nothing was recorded.
            feed_key INTEGER NOT NULL, starts_at INTEGER NOT NULL, ends_at INTEGER NOT NULL,
            PRIMARY KEY(feed_key, starts_at)) WITHOUT ROWID;
        CREATE TABLE recorded_outages(
            source TEXT NOT NULL,
            reason TEXT NOT NULL, -- down, garbled, stale or unmatched.
            starts_at INTEGER NOT NULL, ends_at INTEGER NOT NULL, detail TEXT NOT NULL,
            PRIMARY KEY(source, starts_at, reason)) WITHOUT ROWID;
        """
}
