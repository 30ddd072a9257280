// Options that mean the same in every command that has them.
extension Option {
    static let help: Option = Option("help", "Show this help")
    static let json: Option = Option("json", "Short for --format json")
    static let raw: Option = Option("raw", "In CSV, leave out the ' that keeps a spreadsheet from running a text cell")
    static let database: Option = Option(
        "db", "PATH", "The database (default: $TRANSIT_DB, else ./transit.db)", occurrence: .lastWins,
        completion: .files)

    static func format(among formats: [Format]) -> Option {
        let names = formats.map(\.rawValue)
        return Option(
            "format", "FORMAT", "\(names.alternatives) (default: table on a terminal, else json)",
            occurrence: .lastWins, completion: .choices(names))
    }

    static let feed: Option = Option("feed", "NAME", "Only this feed (default: all feeds)")
    static let limit: Option = Option("limit", "N", "At most N rows; 0 means all")
    static let failIfEmpty: Option = Option("fail-if-empty", "Exit with status 3 when there are no rows")
    static let at: Option = Option(
        "at", "WHEN", "now (the default), 08:30, 'tomorrow 08:30', '2026-05-09 08:30' or @UNIX; local at the stop")
    static let progress: Option = Option(
        "progress", "STYLE", "bar, json or none, on standard error (default: bar on a terminal, else none)",
        completion: .choices(["bar", "json", "none"]))
}
