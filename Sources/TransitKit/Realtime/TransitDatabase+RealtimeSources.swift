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

    /// Remembers where a feed's realtime data is, in place of what was remembered for it before.
    ///
    /// A source is a URL or a file's path. A key in a URL or a header must be given as the name of an environment
    /// variable, such as `$TRANSIT_KEY`. `feed` may be nil where only one is stored.
    @discardableResult
    public func rememberRealtimeSources(_ sources: [String], headers: [String: String] = [:], feed: String? = nil)
        async throws -> [RealtimeSource]
    {
        try await offloaded { [path] in
            try RealtimeSourceWriter(path: path, cancellation: $0).remember(sources, headers: headers, feed: feed)
        }
    }

    /// Forgets a feed's realtime sources, and returns what they were. `feed` may be nil where only one has any.
    @discardableResult
    public func forgetRealtimeSources(feed: String? = nil) throws -> [RealtimeSource] {
        try RealtimeSourceWriter(path: path, cancellation: cancellation).forget(realtimeSources(feed: feed).rows)
    }

    /// Forgets a feed's realtime sources, and returns what they were. `feed` may be nil where only one has any.
    @discardableResult
    public func forgetRealtimeSources(feed: String? = nil) async throws -> [RealtimeSource] {
        let sources = try await realtimeSources(feed: feed).rows
        return try await offloaded { [path] in try RealtimeSourceWriter(path: path, cancellation: $0).forget(sources) }
    }

    /// Lists the remembered realtime sources of one feed, or of all.
    public func realtimeSources(feed: String? = nil) throws -> Answer<RealtimeSource> {
        try read { try RememberedSources($0).list(feed: feed) }
    }

    /// Lists the remembered realtime sources of one feed, or of all.
    public func realtimeSources(feed: String? = nil) async throws -> Answer<RealtimeSource> {
        try await read { try RememberedSources($0).list(feed: feed) }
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

    /// Reads the remembered sources of one feed, or of all, for the queries that take `realtime:`.
    ///
    /// A source that fails does not throw, so that the schedule and the other sources can still answer.
    public func readRealtimeSources(feed: String? = nil, download: DownloadOptions = .forRememberedSources) async throws
        -> RealtimeReading
    {
        let sources = try await read { try RememberedSources($0).usable(feed: feed) }
        return try await Threads.offloading {
            try RealtimeReading(sources, download: download, cancellation: $0)
        }
    }

    /// The sources that a question about a time, or else a service date, is answered with. See `RememberedSources`.
    ///
    /// - Parameter board: Leaves out the feeds that have none of its stops.
    package func rememberedSources(feed: String?, at moment: Moment, on day: Day?, board: DepartureQuery?) throws
        -> [RealtimeSource]
    {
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
