import TransitHistory
import TransitQuery
import TransitRealtime
import TransitStore

/// What a recorder knows that is not in the file. None of it is needed to go on after a kill.
struct RecordingState {
    var summary: RecordingSummary
    /// The polls that could not be written yet, and why.
    var waiting: [SourceReply] = []
    var writeFailure: TransitError?
    /// The sources that are failing, and since which Unix time.
    var outages: [String: (reason: OutageReason, start: Int)] = [:]
    /// The feeds that each source has had news of. Its empty messages, as at night, count as recorded time for these.
    var feedNames: [String: Set<String>] = [:]
    var unmatchedExample: String?
}

/// One transaction of a recorder, which joins the reading of messages to the writing of history.
final class RecordingSession {
    let writer: HistoryWriter
    var state: RecordingState
    private(set) var warnings: [TransitError] = []
    private(set) var notes: [String] = []
    private let spotter: RunSpotter
    private let scope: FeedScope
    private let schedule: Schedule

    init(_ state: RecordingState, writing writer: HistoryWriter, in scope: FeedScope, of schedule: Schedule) {
        self.state = state
        self.writer = writer
        self.scope = scope
        self.schedule = schedule
        spotter = RunSpotter(schedule, in: scope)
    }

    func take(_ reply: SourceReply) throws {
        let (fault, earlier) = (try fault(afterTaking: reply), state.outages.removeValue(forKey: reply.source))
        if let earlier {
            try writer.noteOutage(
                of: reply.source, reason: earlier.reason, detail: "", from: earlier.start, to: reply.time)
            if fault == nil {
                notes.append("\(reply.source) is back after \(Wording.duration(reply.time - earlier.start)).")
            }
        }
        guard let (reason, error) = fault else { return }
        guard earlier?.reason != reason else { return state.outages[reply.source] = earlier }
        state.outages[reply.source] = (reason, reply.time)
        warnings.append(error)
        try writer.noteOutage(of: reply.source, reason: reason, detail: error.message, from: reply.time, to: reply.time)
    }

    @discardableResult
    func take(_ message: RealtimeMessage, madeAt time: Int, from source: String) throws -> Sightings {
        let sightings = try spotter.sightings(in: message.content, at: time)
        try writer.take(sightings)
        let named = Set(
            sightings.forecasts.map { $0.subject.run.feed.name } + sightings.vehicles.map { $0.subject.run.feed.name })
        state.feedNames[source, default: []].formUnion(named)
        let recorded = sightings.reportCount == 0 && !message.hasAlerts ? state.feedNames[source] ?? [] : named
        for feed in scope.feeds where recorded.contains(feed.name) { try writer.noteRecording(of: feed, at: time) }

        let made = Timestamp(unixTime: time, in: try schedule.zones.zone(of: scope.feeds[0]))
        state.summary.firstMessageAt = min(state.summary.firstMessageAt ?? made, made)
        state.summary.lastMessageAt = max(state.summary.lastMessageAt ?? made, made)
        state.summary.messageCount += 1
        state.summary.reportCount += sightings.reportCount
        state.summary.matchedCount += sightings.matchedCount
        state.unmatchedExample = state.unmatchedExample ?? sightings.unmatchedExample
        return sightings
    }

    private func fault(afterTaking reply: SourceReply) throws -> (reason: OutageReason, error: TransitError)? {
        let message: RealtimeMessage
        switch reply.outcome {
        case .success(let fetched):
            message = fetched
        case .failure(let error):
            state.summary.failureCount += 1
            return (error.code == .invalidInput ? .garbled : .down, error)
        }
        let time = message.content.latestTime ?? reply.time
        let gap = Wording.duration(abs(time - reply.time))
        // It would outrank all the messages that follow it.
        guard time - reply.time <= RealtimeReport.freshSeconds else {
            state.summary.failureCount += 1
            let text = "the message from \(reply.source) is dated \(gap) ahead, and was left out"
            return (.garbled, TransitError(.invalidInput, text, advice: "Check this machine's clock."))
        }
        let isFirst = state.feedNames[reply.source] == nil
        // An old message is still true of its own time.
        let sightings = try take(message, madeAt: time, from: reply.source)
        let (count, matched) = (sightings.reportCount, sightings.matchedCount)
        if matched * 2 < count {
            return (.unmatched, .unmatched(matched, of: count, in: reply.source, example: sightings.unmatchedExample))
        }
        // A source of alerts may well keep one message for days.
        guard state.feedNames[reply.source]?.isEmpty == false else {
            if isFirst { notes.append("\(reply.source) has no trip updates or vehicles on trips to record so far.") }
            return nil
        }
        guard reply.time - time > RealtimeReport.freshSeconds else { return nil }
        return (.stale, TransitError(.invalidInput, "\(reply.source) is stale: its message is \(gap) old"))
    }
}

extension TransitError {
    static func unmatched(_ matched: Int, of count: Int, in source: String, example: String?) -> TransitError {
        TransitError(
            .invalidInput,
            "\(matched == 0 ? "none" : "only \(Wording.number(matched))") of the \(Wording.number(count)) trip updates "
                + "and vehicles in \(source) matched a trip that runs in the stored schedule"
                + (example.map { "; one that did not is trip \"\($0)\"" } ?? ""),
            advice: "Import the schedule that belongs to this realtime feed, and to its dates.")
    }
}
