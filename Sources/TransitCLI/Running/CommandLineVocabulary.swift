import TransitKit
import TransitRendering

/// Words the library's settings as options, and its actions as commands that can be pasted into a shell.
struct CommandLineVocabulary: Vocabulary {
    func text(for setting: Setting, placeholder: String?) -> String {
        flag(for: setting) + (placeholder.map { " \($0)" } ?? "")
    }

    func text(for setting: Setting, value: String) -> String {
        "\(flag(for: setting)) \(value.shellWord)\(setting == .firstDate ? ".." : "")"
    }

    func text(for action: Action) -> String {
        switch action {
        case .importing: "transit import"
        case .importFeed: "transit import feed.zip"
        case .importFeedInto(let database) where database == (try? TransitDatabase.userPath()):
            "transit import feed.zip --user"
        case .importFeedInto(let database): "transit import feed.zip --db \(database.shellWord)"
        case .importURL(let name?): "transit import URL --name \(name.shellWord)"
        case .importURL(nil): "transit import URL"
        case .importPipedFeed: "transit import - < feed.zip"
        case .importPipedDownload: "curl URL | transit import -"
        case .validatePipedFeed: "transit validate - < feed.zip"
        case .validatePipedDownload: "curl URL | transit validate -"
        case .nameFeedSource: "after `import`"
        case .updateFeedWithHeaders: "transit update NAME --header ..."
        case .importStreets: "transit import-streets city.osm.pbf"
        case .forceUpdate(let name): "transit update \(name.shellWord) --force"
        case .readPipedRealtimeDownload: "curl URL | transit ... --realtime -"
        case .readUnpackedRealtime: "gzip -dc FILE | transit ... --realtime -"
        case .rememberRealtimeSource: "transit realtime URL"
        case .record: "transit record"
        case .listRoutes: "transit routes"
        case .listServiceDates(let routes): "transit calendar" + routes.map { " --route \($0.shellWord)" }.joined()
        case .listTables: "transit schema"
        case .listArrivals: "departures --arrivals"
        case .listDeparturesAround(let stop): "departures --near \(stop.shellWord)"
        case .listAllDepartures: "--all-stops --date DATE"
        case .planJourney: "transit plan"
        case .readTripID: "trip_id, with --format json or csv"
        case .searchStops: "transit search WORDS"
        case .listStopsNear: "transit stops-near LAT LON"
        case .saveStop(let name, let stop): "transit save \(name.shellWord) \(stop?.shellWord ?? "STOP")"
        }
    }

    private func flag(for setting: Setting) -> String {
        switch setting {
        case .databasePath: "--db"
        case .historyPath: "--history"
        case .feed: "--feed"
        case .at: "--at"
        case .within: "--within"
        case .serviceDate: "--date"
        case .servedWithin: "--served-within"
        case .modes: "--mode"
        case .destination: "--to"
        case .parameters: "--param"
        case .maxTransfers: "--max-transfers"
        case .transferTime: "--transfer-time"
        case .maxWalk: "--max-walk"
        case .walkSpeed: "--walk-speed"
        case .usesWheelchair: "--wheelchair"
        case .horizon: "--horizon"
        case .leaveWithin: "--leave-within"
        case .next: "--next"
        case .via: "--via"
        case .isLast: "--last"
        case .window: "--window"
        case .percentiles: "--percentiles"
        case .cutoffs: "--cutoffs"
        case .bands: "--bands"
        case .maxHeadway: "--max-headway"
        case .firstDate: "--dates"
        case .name: "--name"
        case .force: "--force"
        case .strict: "--strict"
        case .encoding: "--encoding"
        case .timeZone: "--timezone"
        case .path: "--path"
        case .skippedFiles: "--skip"
        case .batchSize: "--batch-size"
        case .headers: "--header"
        case .timeout: "--timeout"
        case .timeLimit: "--max-time"
        case .maximumBytes: "--max-size"
        }
    }
}
