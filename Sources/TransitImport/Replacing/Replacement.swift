import TransitModel
import TransitStore

/// The rules for whether a new feed may take the place of the stored one of its name.
struct Replacement {
    let stored: StoredImport
    let new: StoredImport

    /// `.imported` lets it. It throws where the replacement looks like a mistake.
    func verdict(options: ImportOptions) throws -> ImportSummary.Status {
        if options.force { return .imported }
        if new.record.givesSameRows(as: stored.record) { return .unchanged }
        if options.name == nil { try checkAgencies() }
        try checkTimetable()
        if options.isUpdate, let loss {
            throw TransitError(
                .wouldOverwrite, "kept the stored feed, because the new one \(loss)",
                advice: "Check the feed with its publisher.",
                "To take it all the same: \(action: .forceUpdate(name: stored.feed.name))")
        }
        return isTooEarly ? .deferred : .imported
    }

    /// For a replacement that went ahead in spite of a loss.
    var warning: String? {
        loss.map { "the feed has replaced a better one: it \($0)" }
    }

    /// How the new feed is broken where the stored one is not, as the end of a sentence about it.
    private var loss: String? {
        // A feed of on-demand trips has no times, so only its dates tell whether it runs.
        let stopsRunning = stored.hasTimedRunAhead ? !new.hasTimedRunAhead : stored.hasDatesAhead && !new.hasDatesAhead
        if stopsRunning { return new.whyNothingRuns }
        if new.skipsManyStopTimes, !stored.skipsManyStopTimes {
            return "skips \(new.skippedStopTimes) of its \(new.stopTimesInFile) stop times"
                + (new.commonestStopTimeFault.map { " (\($0))" } ?? "")
        }
        // A file that ends early has no faulty row to skip. It only leaves trips with no stop times.
        return new.stopTimesPerTrip < stored.stopTimesPerTrip / 2
            ? "has under half as many stop times for each trip, as if the file were cut off" : nil
    }

    /// Whether the new feed has yet to begin, while the stored one runs.
    private var isTooEarly: Bool {
        guard let running = stored.feed.serviceDates, let coming = new.feed.serviceDates else { return false }
        return running.contains(stored.today) && new.today < coming.lowerBound
    }

    /// A publisher's failed export often leaves only the header of stop_times.txt.
    private func checkTimetable() throws {
        guard stored.hasStopTimes, !new.hasStopTimes else { return }
        throw TransitError(
            .wouldOverwrite, "the new feed has no stop times, and would replace one that has",
            advice: "Check the feed with its publisher, or replace the stored one with \(setting: .force).")
    }

    private func checkAgencies() throws {
        let (before, after) = (stored.agencyNamesAndURLs, new.agencyNamesAndURLs)
        guard !before.isEmpty, !after.isEmpty, before.isDisjoint(with: after) else { return }
        let (old, other) = (stored.agencies.first?.name ?? "one agency", new.agencies.first?.name ?? "another")
        throw TransitError(
            .wouldOverwrite, "the stored feed is from \(old), and this one is from \(other)",
            advice:
                "Add it beside the stored one with \(setting: .name, placeholder: "NAME"), "
                + "or replace that with \(setting: .force)."
        )
    }
}

/// Whether a feed is of any use today.
extension StoredImport {
    /// How long before a feed's last date an update warns of it.
    private static let daysOfWarning: Int = 7

    fileprivate var agencyNamesAndURLs: Set<String> {
        Set(agencies.flatMap { [$0.name, $0.url] }.compactMap { $0?.lowercased() })
    }

    var hasDatesAhead: Bool { feed.serviceDates.map { $0.upperBound >= today } ?? false }

    var skippedStopTimes: Int { skippedStopTimeNotices.reduce(0) { $0 + $1.count } }
    var stopTimesInFile: Int { skippedStopTimes + summary.rows[GTFSFile.stopTimes.name, default: 0] }
    /// A cut has the notices of its whole source, so its share is unknown.
    var skipsManyStopTimes: Bool { record.options.filter == nil && skippedStopTimes * 10 > stopTimesInFile }

    var stopTimesPerTrip: Double {
        Double(summary.rows[GTFSFile.stopTimes.name, default: 0])
            / Double(max(1, summary.rows[GTFSFile.trips.name, default: 0]))
    }

    /// The code of the notice that stands for the most skipped stop times.
    var commonestStopTimeFault: String? { skippedStopTimeNotices.max { $0.count < $1.count }?.code }

    /// For a feed with no timed run ahead, as the end of a sentence about it.
    var whyNothingRuns: String {
        guard let last = feed.serviceDates?.upperBound else { return "has no date on which a trip runs" }
        return last < today ? "expired on \(last)" : "has no trip with readable times from today on"
    }

    /// Says that nothing runs any more. An update also says so a week ahead.
    func expiryWarning(options: ImportOptions) -> String? {
        guard hasTimedRunAhead || (hasDatesAhead && !hasUnusableTimes), let last = feed.serviceDates?.upperBound else {
            return "the feed \(whyNothingRuns), so today's boards are empty"
        }
        guard options.isUpdate, last < today.adding(days: Self.daysOfWarning) else { return nil }
        return "the feed's last day is \(last), and its publisher has no later one yet"
    }

    /// On-demand trips have no times either, and get no such notice.
    private var hasUnusableTimes: Bool {
        !hasStopTimes || summary.notices.contains { $0.code == NoticeKind.noTimes.rawValue }
    }
}
