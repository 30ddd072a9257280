import TransitQuery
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
        try RealtimeSourceWriter(path: path, cancellation: cancellation).remember(sources, headers: headers, feed: feed)
    }

    /// Forgets a feed's realtime sources, and returns what they were. `feed` may be nil where only one has any.
    @discardableResult
    public func forgetRealtimeSources(feed: String? = nil) throws -> [RealtimeSource] {
        try RealtimeSourceWriter(path: path, cancellation: cancellation).forget(realtimeSources(feed: feed).rows)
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
        let sources = try read { try RememberedSources($0).usable(feed: feed) }
        return try RealtimeReading(sources, download: download, cancellation: cancellation)
    }

    /// The remembered sources that bear on a question: those of the feeds for which it is about the present.
    ///
    /// - Parameters:
    ///   - feed: Nil means all.
    ///   - moment: The time asked about, which counts from an hour ago to three hours from now.
    ///   - day: The service date asked about in its place, which counts if it is today.
    ///   - board: Leaves out the feeds that have none of its stops.
    /// - Returns: What to make `RealtimeRequest`s of.
    public func currentRealtimeSources(
        feed: String? = nil, at moment: Moment = .now, on day: Day? = nil, board: DepartureQuery? = nil
    ) throws -> [RealtimeSource] {
        try read { schedule in
            let remembered = RememberedSources(schedule)
            let sources = try remembered.sources(remembered.usable(feed: feed), forPresent: moment, day: day)
            guard let board, !sources.isEmpty, schedule.feeds.all.count > 1 else { return sources }
            let feeds = try remembered.feedNames(of: board)
            return sources.filter { feeds.contains($0.feed) }
        }
    }
}

extension RealtimeReading {
    fileprivate init(_ sources: [RealtimeSource], download: DownloadOptions, cancellation: Cancellation) throws {
        let requests = RealtimeRequest.reading(sources)
        let results = RealtimeRequest.load(requests, download: download, cancellation: cancellation)
        for result in requests.compactMap({ results[$0] }) {
            do {
                messages.append(try result.get())
            } catch let error as TransitError {
                failures.append(error)
            }
        }
    }
}
