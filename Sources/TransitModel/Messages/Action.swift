/// Something that a message tells its reader to do: a call in Swift, and a command in a shell. Releases add cases.
public enum Action: Sendable {
    /// Importing as such, with no example of a source.
    case importing
    case importFeed
    case importFeedInto(database: String)
    case importURL(name: String?)
    case importPipedFeed
    case importPipedDownload
    case validatePipedFeed
    case validatePipedDownload
    /// Where a feed is named, in a sentence that tells it from the database.
    case nameFeedSource
    case updateFeedWithHeaders
    case importStreets
    case forceUpdate(name: String)

    case readPipedRealtimeDownload
    case readUnpackedRealtime
    case rememberRealtimeSource
    case record

    case listRoutes
    case listTables
    case listServiceDates(routes: [String])
    case listArrivals
    case listDeparturesAround(stop: String)
    case listAllDepartures
    case planJourney
    /// Where a row gives its trip's id.
    case readTripID
    case searchStops
    case listStopsNear
    /// A `stop` of nil is for the reader to choose.
    case saveStop(name: String, stop: String?)
}
