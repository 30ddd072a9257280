import TransitModel
import TransitStore

/// Gathers an import's notices: a count and the first few places for each kind in each file.
final class NoticeLog {
    private struct Subject: Hashable {
        let kind: NoticeKind
        let file: String
    }

    private static let mostExamples: Int = 5
    private static let longestValue: Int = 200

    /// Their `feed` is blank.
    private var notices: [Notice] = []
    private var places: [Subject: Int] = [:]

    /// `value` is worked out only for the first few lines, which need not be the first to be recorded.
    func record(
        _ kind: NoticeKind, file: String, line: Int? = nil, field: String? = nil, count: Int = 1,
        value: @autoclosure () -> String? = nil
    ) {
        let key = Subject(kind: kind, file: file)
        let place = places[key] ?? notices.count
        if place == notices.count {
            places[key] = place
            notices.append(
                Notice(
                    feed: "", code: kind.rawValue, severity: kind.severity, file: file, count: 0, message: kind.message,
                    examples: []))
        }
        notices[place].count += count
        let rank = notices[place].examples.count { ($0.line ?? 0) <= (line ?? 0) }
        guard rank < Self.mostExamples else { return }
        let shortValue = value().map { String(String.UnicodeScalarView($0.unicodeScalars.prefix(Self.longestValue))) }
        notices[place].examples.insert(Notice.Example(line: line, field: field, value: shortValue), at: rank)
        notices[place].examples = Array(notices[place].examples.prefix(Self.mostExamples))
    }

    /// Adds the notices that another log has on other files.
    func append(_ other: NoticeLog) {
        for (subject, place) in other.places { places[subject] = notices.count + place }
        notices += other.notices
    }

    /// In one file, or in all.
    func skippedRowCount(in file: String? = nil) -> Int {
        notices(of: [.skipped], in: file).reduce(0) { $0 + $1.count }
    }

    /// A line for each notice of these severities, for an error message.
    func descriptions(of severities: [Notice.Severity], in file: String? = nil) -> [String] {
        notices(of: severities, in: file).map { notice in
            let first = notice.examples.first
            let place = notice.file + (first?.line.map { " line \($0)" } ?? "")
            let value = first?.value.map { " (\(first?.field.map { "\($0): " } ?? "")\($0))" } ?? ""
            let more = notice.count > 1 ? " and \(notice.count - 1) more" : ""
            return "  \(place)\(value)\(more): \(notice.code): \(notice.message)"
        }
    }

    func all(feed: String) -> [Notice] {
        var named = notices
        for index in named.indices { named[index].feed = feed }
        return named
    }

    private func notices(of severities: [Notice.Severity], in file: String?) -> [Notice] {
        notices.filter { severities.contains($0.severity) && (file == nil || $0.file == file) }
    }
}

extension NoticeKind {
    var severity: Notice.Severity {
        switch self {
        case .duplicateKey, .missingKey, .tooManyCells, .unclosedQuote, .unknownTrip, .unknownStop: .skipped
        case .unreadableValue, .timeWrapped, .notUTF8, .nulBytes, .timeZoneReplaced: .repaired
        default: .warning
        }
    }

    var message: String {
        switch self {
        case .duplicateKey: "A row repeats the key of an earlier one, and was skipped."
        case .missingKey: "A required part of a row's key is blank or unreadable, and the row was skipped."
        case .tooManyCells: "A row has more filled cells than the header, and was skipped."
        case .unclosedQuote: "A quoted value never closes, and its line was skipped."
        case .unknownTrip: "A stop time's trip is not in trips.txt, and the row was skipped."
        case .unknownStop: "A stop time's stop is not in stops.txt, and the row was skipped."
        case .unreadableValue: "A value cannot be read, and was stored as null."
        case .timeWrapped:
            "A time is over 12 hours before the last, so 24 hours were added to it and to those after it."
        case .notUTF8: "A value has bytes that are not UTF-8, which were replaced by U+FFFD."
        case .nulBytes: "A row has NUL bytes, which were taken out."
        case .timeZoneReplaced: "A time zone does not exist, and that of \(setting: .timeZone) is used in its place."
        case .danglingReference: "A value refers to something that the feed does not have. The row was kept."
        case .noPosition: "A stop's coordinates are blank, out of range or 0,0, so it is never near anything."
        case .nestedStation: "A station has a parent_station, which GTFS forbids. It acts as if it had none."
        case .callAtEntrance:
            "Trips call at an entrance, node or boarding area, which GTFS forbids. The calls count for its station, if any."
        case .noRuns: "A frequency has no positive headway, or does not end after it starts, so it gives no runs."
        case .noRows: "A file that every feed needs has a header and no rows."
        case .noTimes: "None of a trip's stop times has a time, so it has no departures."
        case .timeFalls: "A time is earlier than the one before it in its trip. It was kept as it is."
        case .timeWithDate:
            "A time has a spreadsheet's date before it. As in Excel, 1900-01-01 adds 24 hours, and 1899 adds none."
        case .invalidColor: "A colour is not six hex digits, such as 00A0E0. It was kept as it is."
        case .invalidJSON: "The file is not valid JSON, so none of its zones is known. It was kept as it is."
        case .missingValue: "A calendar's date, weekday or exception type is blank, so its service runs on fewer days."
        case .missingColumn: "The file lacks a column that it needs. Its rows were kept, but may have no effect."
        case .draftOnDemand: "On-demand service is written as in a draft of GTFS. It was stored in the adopted form."
        case .renamed: "A name is empty, taken or reserved, so SQL knows it with x_ before it. Export restores it."
        case .linesAboveHeader: "The lines above the header were passed over."
        case .filePassedOver: "The file is not one of the feed's tables, and was passed over."
        case .nothingToSkip: "\(setting: .skippedFiles) names a file that neither GTFS nor this feed has."
        case .timeZoneSupplied: "The feed gives no time zone, so that of \(setting: .timeZone) is used."
        case .timeZoneUnused: "The feed has a time zone of its own, so \(setting: .timeZone) was not used."
        }
    }
}
