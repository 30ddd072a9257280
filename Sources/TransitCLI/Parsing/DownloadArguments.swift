import TransitHTTP
import TransitKit
import TransitSystem

extension Option {
    static let header: Option = Option(
        "header", "HEADER", "Send 'Name: value' to the URL's server; @FILE reads one from each line",
        occurrence: .repeated)

    /// The options of a command that fetches URLs. Its help shows the defaults that it passes to `downloadOptions`.
    static func downloading(defaults: DownloadOptions = DownloadOptions()) -> [Option] {
        let values = [
            (timeout, "\(defaults.timeout.components.seconds)s"),
            (timeLimit, "\(defaults.timeLimit.components.seconds)s"),
            (retries, "\(defaults.retries)"),
            (maximumSize, "\(defaults.maximumBytes / 1_000_000)MB"),
        ]
        return [header]
            + values.map { option, value in option.with(help: "\(option.help) (default: \(value))").onlyOnCommandLine }
    }

    fileprivate static let timeout: Option = Option("timeout", "DURATION", "How long a server may stay silent")
    fileprivate static let timeLimit: Option = Option("max-time", "DURATION", "How long a download may take in all")
    fileprivate static let retries: Option = Option("retries", "N", "How often to ask again after a passing failure")
    fileprivate static let maximumSize: Option = Option("max-size", "SIZE", "The largest download to accept")
}

extension Arguments {
    func downloadOptions(defaults: DownloadOptions = DownloadOptions()) throws -> DownloadOptions {
        var options = defaults
        options.headers = try headers()
        options.timeout = try duration(.timeout) ?? defaults.timeout
        options.timeLimit = try duration(.timeLimit) ?? defaults.timeLimit
        options.retries = try integer(.retries, in: 0...100) ?? defaults.retries
        options.maximumBytes =
            try value(.maximumSize, expected: "a size such as 500MB or 4GB", parse: OptionNotation.size)
            ?? defaults.maximumBytes
        return options
    }

    private func headers() throws -> [String: String] {
        let headers = try texts(.header).flatMap(Self.headerLines).map { line in
            guard let header = HTTPHeader.parse(line) else {
                // It may hold a key, so it is not quoted.
                throw UsageError("--header takes 'Name: value' on one line, or @FILE with one on each line")
            }
            return header
        }
        // To HTTP, a repeated header is the same as one with a list of values.
        return Dictionary(headers) { "\($0), \($1)" }
    }

    private static func headerLines(in text: String) throws -> [ArraySlice<UInt8>] {
        guard text.hasPrefix("@") else { return [ArraySlice(text.utf8)] }
        let path = String(text.dropFirst())
        guard let bytes = try File(path: path).readAll(limit: 1 << 16) else {
            throw UsageError("\(path) is too large to be a list of headers")
        }
        return bytes.dropFirst(bytes.starts(with: "\u{FEFF}".utf8) ? 3 : 0).split {
            $0 == UInt8(ascii: "\n") || $0 == UInt8(ascii: "\r")
        }
    }
}
