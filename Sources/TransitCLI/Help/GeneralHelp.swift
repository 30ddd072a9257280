/// What the help and the man page say about the program as a whole.
enum GeneralHelp {
    typealias Entries = [(term: String, meaning: String)]

    static var examples: [Example] {
        [
            Example("import feed.zip", "Store a feed in ./transit.db"),
            Example("stops-near 40.7553 -73.9869 --served-within 20m", "Nearby stops where something leaves soon"),
            Example("departures times square", "The next departures from a station"),
        ]
    }

    static var description: [String] {
        [
            "transit stores GTFS feeds in one SQLite file and answers questions from it.",
            "Data goes to standard output: a table on a terminal, otherwise JSON. "
                + "Progress, hints and errors go to standard error.",
            "Options stand before or after other arguments, as --option value or --option=value. "
                + "A negative number is never taken for an option, and -- ends the options.",
        ]
    }

    static var values: Entries {
        [
            (
                "WHEN",
                "now, +10m, 08:30, 1730, 8am, tonight, 'tomorrow 08:30', 'monday 8am', 'sep 30 5pm', 2026-05-09, "
                    + "'2026-05-09 08:30', that with Z or an offset, or @1778308200 (Unix time). With no offset it is "
                    + "local time at the stop. tonight is 18:00, or now if that has passed. A date with no year is the "
                    + "nearest. 'weekday 8am' is on a typical weekday."
            ),
            ("DURATION", "90s, 20m, 1h30m or 2d. A bare number is minutes."),
            ("DISTANCE", "500m, 1.5km or 0.5mi. A bare number is metres."),
            ("SIZE", "800kB, 500MB or 4GB. A bare number is bytes."),
            (
                "STOP",
                "In this order: @name of a saved stop, a stop_id, a stop_code, a whole name, or words of a name. "
                    + "A station stands for its platforms. FEED:ID names an id in one feed."
            ),
            ("ROUTE", "A route_id, else a short or long name in any case. Several may have commas between them."),
        ]
    }

    static var environment: Entries {
        [
            ("TRANSIT_DB", "The database, where --db is not given. The default is ./transit.db."),
            ("XDG_DATA_HOME", "Where --user keeps its database. The default is ~/.local/share."),
            ("XDG_CONFIG_HOME", "Where the private file transit/keys is kept. The default is ~/.config."),
            ("NO_COLOR", "Turns colours off."),
            ("COLUMNS", "The width of tables that do not go to a terminal."),
            ("http_proxy, https_proxy, no_proxy", "A proxy for URLs, as for curl."),
            ("SSL_CERT_FILE", "A PEM file of certificate authorities to trust."),
        ]
    }

    static var exitStatuses: Entries {
        [
            ("0", "Done."),
            ("1", "Failed."),
            ("2", "Wrong usage."),
            ("3", "No rows, with --fail-if-empty."),
            ("4", "The feed has errors, by validate."),
            ("130, 143", "Stopped by SIGINT or SIGTERM."),
        ]
    }
}
