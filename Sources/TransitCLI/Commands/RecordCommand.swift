import TransitKit
import TransitLayouts
import TransitRendering

enum RecordCommand: Command {
    static let name: String = "record"

    private static let every: Option = Option("every", "DURATION", "From one poll to the next, up to 5m (default: 30s)")
    private static let duration: Option = Option("for", "DURATION", "Stop after this long (default: when stopped)")

    static var usage: Usage {
        Usage(
            summary: "Record what really ran, from live data or saved messages",
            discussion: [
                """
                It polls the sources that `transit realtime` lists, or the URLs given, and outlasts their failures. \
                Files and folders are read once, in the order of their timestamps. `transit punctuality` reports on \
                the result.
                """
            ],
            operands: [
                Operand(
                    "SOURCE", "An http(s) URL, or a file or folder of messages", count: 0...Int.max, completion: .files)
            ],
            options: [every, duration, .keep, .history] + Option.downloading(defaults: .forRecording) + [.feed],
            examples: [
                Example("record --keep 90d", "The remembered sources, until it is stopped"),
                Example("record https://example.org/vehicles.pb --every 15s --for 2h", "One source, for a rush hour"),
                Example("record saved/", "A folder of messages"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        var sources = RecordingSources(arguments.operands)
        sources.interval = try arguments.duration(every) ?? sources.interval
        sources.duration = try arguments.duration(duration)
        sources.download = try arguments.downloadOptions(defaults: .forRecording)
        if !sources.arePolled, let option = [every, duration].first(where: arguments.has) {
            throw UsageError(
                "--\(option.name) is for URLs, since files are read once",
                advice: ["To poll a file that something keeps current, remember it: transit realtime FILE"])
        }
        // Remembered sources have their own headers, and one agency's key must not go to another.
        if sources.sources.isEmpty, arguments.has(.header) { throw UsageError.missing("SOURCE") }
        let options = try arguments.recordingOptions()
        // A wrong field is reported before the hours of work.
        _ = try context.chosen(from: .recordingSummary)
        let recorder = try Recorder(context.cancellableDatabase(), options: options)
        do {
            try recorder.record(from: sources)
        } catch is CancellationError where sources.arePolled {
            // To be stopped is how polling ends.
        }
        try context.write(one: recorder.summary, as: .recordingSummary)
    }
}
