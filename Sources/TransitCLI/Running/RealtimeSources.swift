import TransitKit
import TransitServer
import TransitSystem

/// The realtime sources of a command, given or remembered, with the last good message from each.
final class RealtimeSources {
    enum Need {
        /// The schedule answers by itself, unless `--strict` is given.
        case optional
        /// There is no answer without a message.
        case essential
    }

    /// One reading of all sources.
    struct Reading {
        var messages: [RealtimeMessage] = []
        /// One for each source that failed.
        var warnings: [(message: String, advice: [String])] = []
    }

    static let source: Option = Option(
        "realtime", "SOURCE", "GTFS-Realtime from a file, a URL or - (default: those that `transit realtime` lists)",
        occurrence: .repeated, completion: .files)
    private static let noRealtime: Option = Option("no-realtime", "Leave out the remembered realtime sources")
    private static let strict: Option = Option("strict", "Fail if a realtime source cannot be fetched or read")

    /// Someone is waiting for a board, and a late answer is worth little.
    private static var downloadDefaults: DownloadOptions {
        var options = DownloadOptions.forRememberedSources
        options.timeout = .seconds(5)
        options.timeLimit = .seconds(15)
        options.retries = 1
        return options
    }

    private let requests: [RealtimeRequest]
    private let download: DownloadOptions
    private let isStrict: Bool
    /// Tells whether a message has what the command cannot do without. Nil where the schedule can answer.
    private let isEssential: ((RealtimeMessage) -> Bool)?
    /// Those that failed in the last reading.
    private var failed: [RealtimeRequest] = []
    private var isFirstReading: Bool = true
    private var lastGood: [RealtimeRequest: (message: RealtimeMessage, time: ContinuousClock.Instant)] = [:]

    static func options(_ need: Need) -> [Option] {
        let help = need == .optional ? strict.help : "\(strict.help) (always so with --realtime)"
        return [source, noRealtime, strict.with(help: help)] + Option.downloading(defaults: downloadDefaults)
    }

    /// For a command that can answer from the schedule alone: the sources given, else those remembered for the present.
    ///
    /// - Parameters:
    ///   - moment: The time asked about, where that is not `--at`.
    ///   - board: Spares the sources of feeds that have none of its stops.
    static func chosen(
        by arguments: Arguments, in context: Context, at moment: Moment? = nil, board: DepartureQuery? = nil
    )
        throws -> RealtimeSources?
    {
        if let given = try given(by: arguments, isEssential: nil) { return given }
        // A whole day of all stops is data to analyse, whose fields should not depend on what is remembered.
        // Nor is live data about a scenario's trips, or a recorded day.
        guard ![noRealtime, .scenario, .observed].contains(where: arguments.has), board?.origin != .allStops else {
            return nil
        }
        let remembered = try context.database.currentRealtimeSources(
            feed: arguments.text(.feed), at: moment ?? arguments.moment(), on: arguments.day(), board: board)
        guard remembered.isEmpty else {
            return try RealtimeSources(RealtimeRequest.reading(remembered), arguments, isEssential: nil)
        }
        if options(.optional).contains(where: arguments.has), try context.database.realtimeSources().rows.isEmpty {
            for option in options(.optional) { try arguments.require(source, for: option) }
        }
        return nil
    }

    /// For a command that has nothing to say without messages: the sources given, else those remembered.
    ///
    /// Of those remembered, one may fail as long as another has a message that `isEssential`.
    static func required(by arguments: Arguments, in context: Context, isEssential: @escaping (RealtimeMessage) -> Bool)
        throws -> RealtimeSources
    {
        if let given = try given(by: arguments, isEssential: isEssential) { return given }
        let remembered = try context.database.currentRealtimeSources(feed: arguments.text(.feed))
        guard !remembered.isEmpty, !arguments.has(noRealtime) else {
            throw UsageError("\(source.synopsis) is missing", advice: ["To give it only once: transit realtime SOURCE"])
        }
        return try RealtimeSources(RealtimeRequest.reading(remembered), arguments, isEssential: isEssential)
    }

    /// Nil without `--realtime`.
    private static func given(by arguments: Arguments, isEssential: ((RealtimeMessage) -> Bool)?) throws
        -> RealtimeSources?
    {
        try arguments.forbid(source, with: noRealtime)
        // Remembered sources have their own headers, and one agency's key must not go to another.
        try arguments.require(source, for: .header)
        let sources = arguments.texts(source).uniqued()
        guard !sources.isEmpty else { return nil }
        if sources.contains("-"), isatty(STDIN_FILENO) == 1 {
            throw UsageError("--realtime - reads standard input, which is a terminal", advice: ["Pipe a message in."])
        }
        return try RealtimeSources(sources.map(RealtimeRequest.init(source:)), arguments, isEssential: isEssential)
    }

    private init(_ requests: [RealtimeRequest], _ arguments: Arguments, isEssential: ((RealtimeMessage) -> Bool)?)
        throws
    {
        let areGiven = arguments.has(Self.source)
        self.requests = requests
        self.isEssential = isEssential
        download = try arguments.downloadOptions(defaults: areGiven ? Self.downloadDefaults : .forRememberedSources)
        isStrict = arguments.has(Self.strict) || areGiven && isEssential != nil
    }

    /// Reads every source again, except standard input, which has only one message. A request takes what the
    /// server has fetched for all.
    func read(in exchange: Exchange? = nil, cancellation: Cancellation = Cancellation()) throws -> Reading {
        defer { isFirstReading = false }
        let states = try exchange?.read(requests) ?? fetch(cancellation: cancellation)
        lastGood = states.compactMapValues { $0.lastGood }
        var reading = Reading()
        var firstFailure: TransitError?
        failed = []
        for request in requests {
            do {
                if let failure = states[request]?.failure { throw failure }
            } catch let error as TransitError where !endsCommand(error, from: request) {
                firstFailure = firstFailure ?? error
                failed.append(request)
                reading.warnings.append(("\(error.message); \(fallback(for: request))", error.advice))
            }
            if let known = lastGood[request] { reading.messages.append(known.message) }
        }
        if isFirstReading, let firstFailure, let isEssential, !reading.messages.contains(where: isEssential) {
            throw firstFailure
        }
        return reading
    }

    /// The age of the oldest message that the command needs: by its own clock, or else since it was fetched.
    var ageSeconds: Int? {
        lastGood.values.filter { isEssential?($0.message) ?? $0.message.hasTripUpdates }.map { known in
            known.message.timestamp.map { max(0, time(nil) - $0) } ?? Int((.now - known.time).components.seconds)
        }.max()
    }

    /// How the last reading went.
    func freshness(given report: RealtimeReport) -> Freshness {
        guard isEssential == nil else { return requests.allSatisfy(failed.contains) ? .missing : .live }
        guard report.matchedCount > 0 else { return .missing }
        let updates = lastGood.filter { $0.value.message.hasTripUpdates }
        let isOld = updates.contains { request, known in
            failed.contains(request) || request.isRemembered && known.message.isStale(at: time(nil))
        }
        if isOld { return .old }
        // One feed's predictions do not stand in for another's.
        let covered = updates.keys.flatMap(\.feeds)
        return failed.flatMap(\.feeds).allSatisfy(covered.contains) ? .live : .partial
    }

    private func fetch(cancellation: Cancellation) -> [RealtimeRequest: SourceState] {
        var states = lastGood.mapValues { SourceState(lastGood: $0) }
        let due = requests.filter { $0.source != "-" || lastGood[$0] == nil }
        for (request, result) in RealtimeRequest.load(due, download: download, cancellation: cancellation) {
            states[request, default: SourceState()].update(with: result)
        }
        return states
    }

    /// A source that is wrong as typed is for the user to mend at once. One that is remembered must not cost a board.
    private func endsCommand(_ error: TransitError, from request: RealtimeRequest) -> Bool {
        (isFirstReading && isStrict) || (error.code == .invalidArgument && !request.isRemembered)
    }

    private func fallback(for request: RealtimeRequest) -> String {
        guard let known = lastGood[request] else { return "going on without it" }
        return "its last good data is \(Wording.duration(Int((.now - known.time).components.seconds))) old"
    }
}
