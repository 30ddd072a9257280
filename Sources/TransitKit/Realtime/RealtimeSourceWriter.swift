import TransitHTTP
import TransitStore
import TransitSystem

/// Changes the remembered realtime sources, on a writable connection of its own. Each change is all or nothing.
struct RealtimeSourceWriter {
    let path: String
    let cancellation: Cancellation?

    func remember(_ sources: [String], headers: [String: String], feed: String?) throws -> [RealtimeSource] {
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

    /// Forgets all the sources of the one feed that these are of.
    func forget(_ sources: [RealtimeSource]) throws -> [RealtimeSource] {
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
