import TransitBoards
import TransitHTTP
import TransitLists
import TransitQuery
import TransitStore
import TransitSystem

extension TransitDatabase {
    /// Remembers where a feed's realtime data is, in place of what was remembered for it before.
    ///
    /// A source is a URL or a file's path. A key in a URL or a header must be given as the name of an environment
    /// variable, such as `$TRANSIT_KEY`. `feed` may be nil where only one is stored.
    @discardableResult
    public func rememberRealtimeSources(_ sources: [String], headers: [String: String] = [:], feed: String? = nil)
        throws -> [RealtimeSource]
    {
        guard !sources.isEmpty else { throw TransitError(.invalidArgument, "there is no source to remember") }
        for (name, value) in headers { try KeyCheck.check(header: name, value: value) }
        let lasting = try sources.map(Self.lastingForm).uniqued()
        return try Store.write(to: path, cancellation: cancellation) { database in
            let tables = Tables(database)
            let name = try tables.feeds.catalog().one(named: feed).name
            for url in lasting where HTTPRequest.isURL(url) { try KeyedSource(url: url, headers: headers).allow() }
            let rows = lasting.map {
                RealtimeSource(feed: name, source: $0, headers: HTTPRequest.isURL($0) ? headers : [:])
            }
            try tables.realtimeSources.replace(ofFeed: name, with: rows)
            return rows
        }
    }

    /// Forgets a feed's realtime sources, and returns what they were. `feed` may be nil where only one has any.
    @discardableResult
    public func forgetRealtimeSources(feed: String? = nil) throws -> [RealtimeSource] {
        let sources = try realtimeSources(feed: feed).rows
        let feeds = sources.map(\.feed).uniqued()
        guard let feed = feeds.first else { return [] }
        guard feeds.count == 1 else {
            throw TransitError(
                .ambiguous, "several feeds have realtime sources: \(feeds.joined(separator: ", "))",
                advice: "Pick one with \(setting: .feed, placeholder: "NAME").")
        }
        try Store.write(to: path, cancellation: cancellation) {
            try Tables($0).realtimeSources.replace(ofFeed: feed, with: [])
        }
        return sources
    }

    /// Lists the remembered realtime sources of one feed, or of all.
    public func realtimeSources(feed: String? = nil) throws -> Answer<RealtimeSource> {
        try read { try RememberedSources($0).list(feed: feed) }
    }

    /// Reads the remembered sources of one feed, or of all, for the queries that take `realtime:`.
    ///
    /// A source that fails does not throw, so that the schedule and the other sources can still answer.
    public func readRealtimeSources(feed: String? = nil, download: DownloadOptions = .forRememberedSources) throws
        -> RealtimeReading
    {
        var reading = RealtimeReading(
            RealtimeRequest.reading(try read { try RememberedSources($0).usable(feed: feed) }))
        try reading.refresh(download: download, cancellation: cancellation)
        return reading
    }

    /// The remembered sources that bear on a question: those of the feeds for which it is about the present.
    ///
    /// - Parameters:
    ///   - feed: Nil means all.
    ///   - moment: The time asked about, which counts from an hour ago to three hours from now.
    ///   - day: The service date asked about in its place, which counts if it is today or has runs at such times.
    ///   - board: Leaves out the feeds that have none of its stops.
    /// - Returns: What to make `RealtimeRequest`s of.
    public func currentRealtimeSources(
        feed: String? = nil, at moment: Moment = .now, on day: Day? = nil, board: DepartureQuery? = nil
    ) throws -> [RealtimeSource] {
        try read { schedule in
            let remembered = RememberedSources(schedule)
            let sources = try remembered.sources(remembered.usable(feed: feed), forPresent: moment, day: day)
            guard let board, !sources.isEmpty, schedule.feeds.all.count > 1 else { return sources }
            let feeds = try DepartureList(schedule).feedNames(of: board)
            return sources.filter { feeds.contains($0.feed) }
        }
    }

    /// A source as it can be read from any folder. Links stay links, since they may point elsewhere later.
    private static func lastingForm(of source: String) throws -> String {
        if HTTPRequest.isURL(source) {
            try KeyCheck.check(url: source)
            return source
        }
        try TransitDatabase.refuseOtherURL(source, piping: .readPipedRealtimeDownload)
        guard case .file? = FileSystem.item(at: source) else {
            throw TransitError(
                .notFound, source == "-" ? "standard input cannot be remembered" : "there is no file \(source)",
                advice: "Give an http or https URL, or a file that something keeps current.")
        }
        guard !source.hasPrefix("/") else { return source }
        let steps = FileSystem.resolved(".").split(separator: "/") + source.split(separator: "/").filter { $0 != "." }
        return "/" + steps.joined(separator: "/")
    }
}

extension DownloadOptions {
    /// For a source that every board reads: one that is down may cost 3 seconds of silence, and is not asked again.
    public static var forRememberedSources: DownloadOptions {
        var options = DownloadOptions()
        options.timeout = .seconds(3)
        options.timeLimit = .seconds(10)
        options.retries = 0
        options.maximumBytes = 100_000_000
        return options
    }
}
