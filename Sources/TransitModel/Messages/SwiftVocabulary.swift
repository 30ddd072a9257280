/// Words settings as properties and actions as calls, for those who use the library.
public struct SwiftVocabulary: Vocabulary {
    public init() {}

    public func text(for setting: Setting, placeholder: String?) -> String {
        "`\(setting.rawValue)`"
    }

    public func text(for setting: Setting, value: String) -> String {
        "`\(setting.rawValue)` set to \(value)"
    }

    public func text(for action: Action) -> String {
        switch action {
        case .importing, .importFeed, .importFeedInto: "`importFeed(from:)`"
        case .importURL(let name?): "`importFeed(from: url, options: ImportOptions(name: \(name.debugDescription)))`"
        case .importURL(nil): "`importFeed(from: url)`"
        case .importPipedFeed, .importPipedDownload: #"`importFeed(from: "-")` reads standard input"#
        case .validatePipedFeed, .validatePipedDownload: #"`validate("-")` reads standard input"#
        case .nameFeedSource: "with `importFeed(from:)`"
        case .updateFeedWithHeaders: "`updateFeeds(named:)`"
        case .importStreets: "`importStreets(from:)`"
        case .forceUpdate(let name): "`updateFeeds(named: \(name.debugDescription), force: true)`"
        case .readPipedRealtimeDownload, .readUnpackedRealtime: "`RealtimeMessage(bytes:)` takes the bytes"
        case .rememberRealtimeSource: "`rememberRealtimeSources(_:headers:feed:)`"
        case .record: "`record(_:options:)`"
        case .listRoutes: "`routes()`"
        case .listServiceDates: "`calendar(_:)`"
        case .listTables: "`schema()`"
        case .listArrivals: "`listsArrivals`"
        case .listDeparturesAround: "`DepartureQuery.radius`"
        case .listAllDepartures: "`DepartureQuery.allStops(on:)`"
        case .planJourney: "`plan(_:)`"
        case .readTripID: "`tripID`"
        case .searchStops: "`search(_:)`"
        case .listStopsNear: "`StopQuery(near:radius:)`"
        case .saveStop(let name, let stop):
            "`save(stop: \(stop?.debugDescription ?? "stop"), as: \(name.debugDescription))`"
        }
    }
}
