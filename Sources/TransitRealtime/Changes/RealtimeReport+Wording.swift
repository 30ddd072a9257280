import TransitModel
import TransitQuery

extension RealtimeReport {
    /// A snapshot further than this from the time asked about gets a warning.
    package static let freshSeconds: Int = 300

    init(
        tally: UpdateTally, unplaced: [UnplacedUpdates], messages: [FeedMessage], during times: ClosedRange<Int>,
        now: Int
    ) {
        self.init()
        warnings = Self.matchWarnings(for: tally)
        // Someone who has only an agency's alerts remembered need not be told so on every board.
        if tally.total == 0, messages.contains(where: { $0.rememberedFeeds == nil }) {
            warnings.append(messages.hint(forNo: "trip updates"))
        }
        let unplacedCount = unplaced.reduce(0) { $0 + $1.count }
        if let example = unplaced.map(\.tripID).min() {
            let updates = unplacedCount == 1 ? "1 stop update" : "\(unplacedCount) stop updates"
            warnings.append("\(updates) found no stop and went unused (such as in trip \"\(example)\")")
        }
        (updateCount, matchedCount, unusedStopUpdateCount) = (tally.total, tally.matched, unplacedCount)
        warnings += messages.compactMap { Self.ageWarning(for: $0, during: times, now: now) }
    }

    /// For a query that reads no trip updates.
    init(messages: [FeedMessage], at time: Int, now: Int) {
        self.init()
        warnings = messages.compactMap { Self.ageWarning(for: $0, during: time...time, now: now) }
    }

    private static func matchWarnings(for tally: UpdateTally) -> [String] {
        var warnings: [String] = []
        if tally.tied > 0 {
            let updates = tally.tied == 1 ? "1 trip update fits" : "\(tally.tied) trip updates fit"
            warnings.append(
                "\(updates) more than one trip and went unused; \(setting: .feed) settles a tie between feeds")
        } else if tally.matched == 0, tally.total > tally.detours {
            let example = tally.unmatchedExample.map { " (such as trip \"\($0)\")" } ?? ""
            warnings.append(
                "no trip update\(example) matches a trip that runs in the stored schedule; "
                    + "import the schedule that belongs to this realtime feed")
        }
        if tally.detours > 0 {
            let updates = tally.detours == 1 ? "1 trip update" : "\(tally.detours) trip updates"
            warnings.append("\(updates) went unused: modified_trip, which names a trip on a detour, is not read")
        }
        if tally.hasTooManyAdditions {
            warnings.append("the added trips make over \(UpdateMatcher.mostAddedCalls) stops; the rest went unused")
        }
        return warnings
    }

    /// A remembered source has just been read, so it is measured against the clock and not against the question.
    private static func ageWarning(for message: FeedMessage, during times: ClosedRange<Int>, now: Int) -> String? {
        guard let made = message.timestamp else { return nil }
        let (time, label) =
            message.rememberedFeeds == nil ? (made.clamped(to: times), "the time asked about") : (now, "now")
        guard abs(made - time) > freshSeconds else { return nil }
        return "the snapshot in \(message.name) is from \(Timestamp(unixTime: made, utcOffset: 0)), "
            + "\(roughly(seconds: abs(made - time))) \(made < time ? "before" : "after") \(label)"
    }

    private static func roughly(seconds: Int) -> String {
        switch seconds {
        case ..<7200: "\(seconds / 60) minutes"
        case ..<172_800: "\(seconds / 3600) hours"
        default: "\(seconds / Gregorian.secondsPerDay) days"
        }
    }
}

extension [FeedMessage] {
    /// Says what the messages do hold, since most agencies have an address for each kind.
    func hint(forNo missing: String) -> String {
        var kinds: [String] = []
        if contains(where: \.hasTripUpdates) { kinds.append("trip updates") }
        if contains(where: \.hasVehicles) { kinds.append("vehicle positions") }
        if contains(where: \.hasAlerts) { kinds.append("alerts") }
        return "the realtime data has no \(missing)"
            + (kinds.isEmpty ? "" : ", only \(kinds.joined(separator: " and "))")
    }
}
