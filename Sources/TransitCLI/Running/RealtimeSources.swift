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

    private(set) var reading: RealtimeReading
    private let download: DownloadOptions
    private let isStrict: Bool
    /// Tells whether a message has what the command cannot do without. Nil where the schedule can answer.
    private let isEssential: ((RealtimeMessage) -> Bool)?
    private var isFirstReading: Bool = true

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
        reading = RealtimeReading(requests)
        self.isEssential = isEssential
        download = try arguments.downloadOptions(defaults: areGiven ? Self.downloadDefaults : .forRememberedSources)
        isStrict = arguments.has(Self.strict) || areGiven && isEssential != nil
    }

    /// Reads the sources again, and returns a warning for each that failed. A request takes what the server has
    /// fetched for all.
    func refresh(in exchange: Exchange? = nil, cancellation: Cancellation = Cancellation()) throws -> [TransitError] {
        defer { isFirstReading = false }
        if let exchange {
            reading.states = try exchange.read(reading.requests)
        } else {
            try reading.refresh(download: download, cancellation: cancellation)
        }
        let warnings: [TransitError] = try reading.requests.compactMap { request in
            guard let failure = reading.states[request]?.failure else { return nil }
            guard let error = failure as? TransitError, !endsCommand(error, from: request) else { throw failure }
            return TransitError(error.code, "\(error.message); \(fallback(for: request))", advice: error.advice)
        }
        if isFirstReading, let failure = reading.failures.first, let isEssential,
            !reading.messages.contains(where: isEssential)
        {
            throw failure
        }
        return warnings
    }

    /// That of the oldest message that the command needs.
    var ageSeconds: Int? { reading.ageSeconds(of: isEssential ?? { $0.hasTripUpdates }) }

    /// How the last reading went.
    func freshness(given report: RealtimeReport) -> Freshness {
        guard let isEssential else { return reading.freshness(given: report) }
        guard reading.failures.count < reading.requests.count else { return .missing }
        // Alerts may well stay the same for days, but vehicles move.
        return reading.isOld { isEssential($0) && $0.hasVehicles } ? .old : .live
    }

    /// A source that is wrong as typed is for the user to mend at once. One that is remembered must not cost a board.
    private func endsCommand(_ error: TransitError, from request: RealtimeRequest) -> Bool {
        (isFirstReading && isStrict) || (error.code == .invalidArgument && !request.isRemembered)
    }

    private func fallback(for request: RealtimeRequest) -> String {
        guard let known = reading.states[request]?.lastGood else { return "going on without it" }
        return "its last good data is \(Wording.duration(Int((.now - known.time).components.seconds))) old"
    }
}
