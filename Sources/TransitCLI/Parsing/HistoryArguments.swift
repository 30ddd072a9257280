import TransitKit

extension Option {
    static let history: Option = Option(
        "history", "PATH", "The file of recorded data (default: beside the database, as transit.history.db)",
        occurrence: .lastWins, completion: .files)
    static let observed: Option = Option(
        "observed", "Answer from what `transit record` saw that day; trips that it did not see run as scheduled")
    static let keep: Option = Option("keep", "DURATION", "Delete service dates older than this, such as 90d")
}

extension Arguments {
    func recordingOptions() throws -> RecordingOptions {
        RecordingOptions(feed: text(.feed), keep: try duration(.keep)) {
            Console.warning($0.message, advice: $0.advice)
        }
    }
}
