import TransitHTTP
import TransitStore
import TransitSystem

extension RealtimeMessage {
    /// Fetches a message from an http or https URL. Cancelling the task ends the request.
    public init(url: String, download: DownloadOptions = DownloadOptions()) async throws {
        self = try await Threads.offloading {
            try RealtimeMessage(url: url, download: download, cancellation: $0)
        }
    }

    /// Fetches a message from an http or https URL, and blocks until it is there.
    public init(url: String, download: DownloadOptions = DownloadOptions()) throws {
        try self.init(url: url, download: download, cancellation: Cancellation())
    }

    /// Reads a URL, a path, or `-` for standard input.
    init(source: String, download: DownloadOptions, cancellation: Cancellation) throws {
        if HTTPRequest.isURL(source) {
            try self.init(url: source, download: download, cancellation: cancellation)
        } else if source == "-" {
            let name = "standard input"
            try self.init(name: name, cancellation: cancellation) { try File(duplicating: STDIN_FILENO, name: name) }
        } else {
            try TransitDatabase.refuseOtherURL(source, piping: .readPipedRealtimeDownload)
            try self.init(name: source, cancellation: cancellation) { try File(path: source) }
        }
    }

    /// - Parameter shownAs: The URL for errors and warnings, where `url` has had keys filled in.
    init(url: String, shownAs: String? = nil, download: DownloadOptions, cancellation: Cancellation) throws {
        var download = download
        download.maximumBytes = min(download.maximumBytes, Self.mostBytes)
        let shown = shownAs ?? url
        try self.init(
            bytes: download.fetch(url, shownAs: shown, cancellation: cancellation),
            name: SourceText.hidingSecrets(in: shown))
    }
}
