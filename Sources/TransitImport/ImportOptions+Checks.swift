import TransitCSV
import TransitFeedIO
import TransitModel
import TransitStore

extension ImportOptions {
    var skipNames: Set<String> { Set(skippedFiles.filter { !$0.isEmpty }.map(FeedContents.skipName)) }

    /// Refuses options that cannot be right for any feed.
    package func validate() throws {
        // A colon would make `FEED:ID` ambiguous.
        let isPlain = feedName.unicodeScalars.allSatisfy { $0 != ":" && $0.properties.generalCategory != .control }
        guard isPlain, (1...100).contains(feedName.unicodeScalars.count) else {
            throw TransitError(
                .invalidArgument, "\"\(feedName)\" cannot be a feed's name",
                advice: "Give \(setting: .name) 1 to 100 characters, with no colon or control character.")
        }
        try filter.validate()
        guard batchSize > 0 else {
            throw TransitError(
                .invalidArgument, "a batch needs at least one row", advice: "Try \(setting: .batchSize, value: 10_000)."
            )
        }
        if let encoding, !DecodedText.canRead(encoding: encoding) {
            throw TransitError(.unknownEncoding(encoding), in: "")
        }
        if let timeZone, ZoneDatabase.zone(named: timeZone) == nil {
            throw TransitError(
                .invalidArgument, "there is no time zone \"\(timeZone)\"",
                advice: "Give \(setting: .timeZone) a name from the tz database, such as Europe/Berlin.")
        }
        if let required = GTFSFile.all.first(where: { $0.isRequired && skipNames.contains($0.name) }) {
            throw TransitError(
                .invalidArgument, "\(required.name).txt cannot be skipped, since every feed needs it",
                advice: "Skip only optional files, as in \(setting: .skippedFiles, value: "shapes").")
        }
    }
}
