import TransitKit

// What `plan`, `reach` and `matrix` have in common.
extension Option {
    static let from: Option = Option(
        "from", "PLACE",
        "Where to start: LAT,LON, a saved @name, stop_id or stop_code, a name or its words, or an address",
        occurrence: .required, completion: .stored(.stops))
    static let horizon: Option = Option(
        "horizon", "DURATION", "How far from --at or --arrive-by a journey may lie (default: 24h, more if need be)")
    static let travelHorizon: Option = horizon.with(help: "How far from --at a journey may lie (default: --within)")
    static let travelWithin: Option = Option("within", "DURATION", "How long to travel, waiting included")
    static let window: Option = Option(
        "window", "DURATION", "Set out at every minute for this long from --at, and take the median")

    fileprivate static let maxTransfers: Option = Option(
        "max-transfers", "N", "The most changes of vehicle (default: 5)")
    fileprivate static let transferTime: Option = Option(
        "transfer-time", "DURATION", "The least time for a change, unless transfers.txt gives one (default: 2m)")
    static let maxWalk: Option = Option(
        "max-walk", "DISTANCE", "The longest single walk (default: 1.5km; in plan, 3km where that is the only way)")
    fileprivate static let walkSpeed: Option = Option("walk-speed", "SPEED", "In metres a second (default: 1.25)")
    static let straightWalks: Option = Option(
        "straight-walks", "Walk in straight lines, even where streets are stored")
    fileprivate static let travelMode: Option = Option(
        "mode", "MODE", "Only these kinds of vehicle, as in tram,subway; walk alone means none", occurrence: .repeated,
        completion: .suggestions((Mode.all + [.walk]).map { $0.rawValue }))
    fileprivate static let wheelchair: Option = Option(
        "wheelchair", "Leave out trips and stops that are marked as not accessible, and stairs")

    static var journeyOptions: [Option] {
        [maxTransfers, transferTime, maxWalk, walkSpeed, straightWalks, travelMode, wheelchair]
    }
}

extension Arguments {
    /// For a required option.
    func place(_ option: Option) throws -> JourneyPlace {
        guard let text = text(option) else { throw UsageError.missing(option.synopsis) }
        return JourneyPlace(parsing: text)
    }

    /// A list such as `15m,30m`, of which none is longer than any `--within`. Nil where the option is not given.
    func travelTimes(_ option: Option) throws -> [Duration]? {
        guard has(option) else { return nil }
        let times = try durations(option).uniqued()
        guard let longest = times.max() else { throw UsageError("--\(option.name) takes durations, as in 15m,30m") }
        if let within = try duration(.travelWithin), longest > within {
            throw UsageError("--\(option.name) cannot be longer than --\(Option.travelWithin.name)")
        }
        return times
    }

    func journeyOptions() throws -> JourneyOptions {
        var options = JourneyOptions()
        options.maxTransfers = try integer(.maxTransfers) ?? options.maxTransfers
        options.transferTime = try duration(.transferTime) ?? options.transferTime
        if let meters = try distance(.maxWalk) { options.maxWalk = meters }
        options.walkSpeed = try number(.walkSpeed) ?? options.walkSpeed
        options.walksStraight = has(.straightWalks)
        options.modes = try list(.travelMode).map {
            try $0.lowercased() == Mode.walk.rawValue ? .walk : Mode(parsing: $0)
        }
        options.usesWheelchair = has(.wheelchair)
        options.horizon = try duration(.horizon)
        options.feed = text(.feed)
        return options
    }
}
