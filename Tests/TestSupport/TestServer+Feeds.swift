import TransitKit

extension TestServer {
    package convenience init(serving feed: TestFeed, etag: String? = nil) throws {
        try self.init(Reply(404))
        try serve(feed, etag: etag)
    }

    /// From now on answers with the feed as a zip, or with 304 to a request that has its ETag.
    package func serve(_ feed: TestFeed, etag: String? = nil) throws {
        let source = try TestDatabase(feed)
        try source.database.export(to: source.folder["feed.zip"])
        serve(zip: try source.folder.read("feed.zip"), etag: etag)
    }

    package func serve(zip: [UInt8], etag: String?) {
        answer { request in
            etag != nil && request.headers["if-none-match"] == etag
                ? Reply(304) : Reply(headers: ["ETag": etag], body: zip)
        }
    }
}
