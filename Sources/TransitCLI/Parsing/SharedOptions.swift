import TransitModel
import TransitRendering

// Options that mean the same in every command that has them.
extension Option {
    static let help: Option = Option("help", "Show this help").onlyOnCommandLine
    static let version: Option = Option("version", "Show the version")
    static let json: Option = Option("json", "Short for --format json")
    static let raw: Option = Option("raw", "In CSV, leave out the ' that keeps a spreadsheet from running a text cell")
    static let fields: Option = Option(
        "fields", "A,B", "Only these fields, in this order, in any format", occurrence: .lastWins)
    static let quiet: Option = Option("quiet", "No hints, counts or progress; warnings and errors still show")
    static let errors: Option = Option(
        "errors", "STYLE", "text, or json for one object on standard error", completion: .choices(["text", "json"])
    ).onlyOnCommandLine
    static let title: Option = Option("title", "TEXT", "The title of a picture, a page or Markdown")
    static let database: Option = Option(
        "db", "PATH", "The database (default: $TRANSIT_DB, else ./transit.db, else that of --user)",
        occurrence: .lastWins,
        completion: .files)

    static let formatName: String = "format"

    static func format(among formats: [Format]) -> Option {
        let names = formats.map { $0.rawValue }
        return Option(
            formatName, "FORMAT", "\(names.alternatives) (default: table on a terminal, else json)",
            occurrence: .lastWins, completion: .choices(names))
    }

    static let feed: Option = Option("feed", "NAME", "Only this feed (default: all feeds)", completion: .stored(.feeds))
    static let limit: Option = Option("limit", "N", "At most N rows; 0 means all")
    static let failIfEmpty: Option = Option("fail-if-empty", "Exit with status 3 when there are no rows")
    static let at: Option = Option(
        "at", "WHEN",
        "now (the default), 8am, 1730, +10m, tonight, 'mon 08:30', 'sep 30 5pm' or @UNIX; local at the stop")
    static let date: Option = Option(
        "date", "DATE",
        "The service date: 2026-05-09, 20260509, today, monday, or a typical weekday, saturday or sunday")
    static let dates: Option = Option(
        "dates", "FIRST..LAST", "Only these service dates, both included; either end may be left out")
    static let stop: Option = Option(
        "stop", "STOP", "A saved @name, stop_id, stop_code, name, or words of a name", occurrence: .repeated,
        completion: .stored(.stops))
    static let exact: Option = Option("exact", "Take names only as the feed spells them, with no guessing")
    static let near: Option = Option("near", "LAT,LON", "Around this point")
    static let radius: Option = Option("radius", "DISTANCE", "How far from the point, such as 1.5km (default: 500m)")
    static let route: Option = Option(
        "route", "ROUTE", "Only these routes, as in 7 or 1,2,3: each a route_id, short name or long name",
        occurrence: .repeated)
    static let direction: Option = Option(
        "direction", "0|1", "Only trips with this direction_id", completion: .choices(["0", "1"]))
    static let mode: Option = Option(
        "mode", "MODE", "Only these kinds of vehicle, as in bus or tram,subway,rail", occurrence: .repeated,
        completion: .suggestions(Mode.all.map { $0.rawValue }))
    static let language: Option = Option(
        "language", "TAG", "The language to prefer for names and alerts, such as fr or fr-CA")
    static let stations: Option = Option("stations", "List a station in place of its platforms")
    static let servedWithin: Option = Option(
        "served-within", "DURATION", "Only stops with a departure this soon after --at; adds next_departs_at")
    static let encoding: Option = Option(
        "encoding", "NAME", "The encoding of files that are not UTF-8, such as windows-1252 or Shift_JIS"
    ).onlyOnCommandLine
    static let progress: Option = Option(
        "progress", "STYLE", "bar, json or none, on standard error (default: bar on a terminal, else none)",
        completion: .choices(["bar", "json", "none"])
    ).onlyOnCommandLine
}
