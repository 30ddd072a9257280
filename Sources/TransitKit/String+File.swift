import TransitCSV
import TransitSystem

extension String {
    /// All of a file in UTF-8, or in what its byte order mark says. Nil for any other. `advice` is for one too large.
    init?(textOfFile path: String, mostMegabytes: Int, advice: String) throws {
        let limit = mostMegabytes * 1_000_000
        let bytes: [UInt8]
        do {
            bytes = try TransitError.explainingSystemErrors {
                try DecodedText(File(path: path)).utf8.read(upTo: limit + 1)
            }
        } catch is CSVError {
            return nil
        }
        guard bytes.count <= limit else {
            throw TransitError(.limitExceeded, "\(path) is larger than \(mostMegabytes) MB", advice: advice)
        }
        self.init(validating: bytes, as: UTF8.self)
    }
}
