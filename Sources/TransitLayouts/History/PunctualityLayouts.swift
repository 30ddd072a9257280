import TransitHistory
import TransitModel
import TransitRendering

extension Layout where Row == Punctuality {
    package static func punctuality(_ query: PunctualityQuery, on terminal: Terminal) -> Layout {
        let by = query.grouping
        let fields = Row.fields.asking([
            "route_id": by == .route || by == .trip, "stop_id": by == .stop || by == .segment,
            "to_stop_id": by == .segment, "hour": by == .hour, "service_date": by == .date, "trip_id": by == .trip,
        ])
        var columns =
            subjectColumns(by: by, on: terminal) + [
                Column<Row>("Feed", by == .network ? .always : .ifVaried) { $0.feed }
            ]
        columns += [
            .figure("Trips") { Wording.number($0.tripsScheduled) },
            .figure("Seen") { $0.observedShare.map(Wording.percent) },
            .figure("Cancelled", .ifFilled) { $0.tripsCancelled > 0 ? Wording.number($0.tripsCancelled) : nil },
            .figure("On time") { $0.onTimeShare.map(Wording.percent) },
            .figure("Early", fit: .wholeOrDropped) { $0.earlyShare.map(Wording.percent) },
            .figure("Late", fit: .wholeOrDropped) { $0.lateShare.map(Wording.percent) },
            .figure("Median") { $0.medianDelaySeconds.map(Wording.signedMinutes) },
            .figure("90%", fit: .wholeOrDropped) { $0.p90DelaySeconds.map(Wording.signedMinutes) },
            .figure("Wait", .ifFilled, fit: .wholeOrDropped) { $0.excessWaitSeconds.map(Wording.signedMinutes) },
            .figure("Bunched", .ifFilled, fit: .wholeOrDropped) { $0.bunchedShare.map(Wording.percent) },
        ]
        var layout = Layout(
            fields: fields, columns: columns,
            geometry: { $0.path.map(Geometry.line) ?? $0.stop?.coordinate.map(Geometry.point) })
        layout.heading = { TextLine.wrapping("\(query.caption) Times are in minutes.", to: $0.width ?? .max, .dim) }
        layout.map = MapStyle(title: by == .segment ? "Where time is lost" : "Delay at stops", subtitle: query.caption)
        layout.map.size = MapSize("Departures seen") { Double($0.departuresObserved) }
        if by == .segment {
            layout.map.color = .classes("Median time lost (s)", limits: [0, 30, 60, 120]) {
                $0.timeLostSeconds.map(Double.init)
            }
            layout.map.label = { _ in nil }
        } else {
            layout.map.color = .classes("Median delay (min)", limits: [1, 3, 5, 10]) {
                $0.medianDelaySeconds.map { Double($0) / 60 }
            }
        }
        return layout
    }

    /// For a rider: a sentence for each route at their stop, and a bar for each hour.
    package static func punctuality(_ query: PunctualityQuery, withChartOf hours: [Punctuality], on terminal: Terminal)
        -> Layout
    {
        var layout = punctuality(query, on: terminal)
        layout.summary = {
            "\($0.route?.name ?? "") \($0.onTimeShare.map { "\(Wording.percent($0)) on time" } ?? "not seen")"
        }
        layout.view = { routes, terminal in
            let columns: [Column<Row>] = [
                Column("Hour", fit: .whole) { $0.hourText },
                Column("Feed", .ifVaried) { $0.feed },
                Column("On time", fit: .whole, line: { $0.bar }),
                .figure("") { $0.onTimeShare.map(Wording.percent) },
                Column("Usually", fit: .whole) { $0.medianDelaySeconds.map(Wording.lateness) ?? "not seen" },
                .figure("Seen", fit: .wholeOrDropped) { "\($0.departuresObserved) of \($0.departuresScheduled)" },
            ]
            let width = terminal.width ?? .max
            return routes.flatMap { TextLine.wrapping($0.sentence, to: width) } + [TextLine()]
                + Table.lines(columns, rows: hours, width: terminal.width)
                + TextLine.wrapping(query.caption, to: width, .dim)
        }
        return layout
    }

    private static func subjectColumns(by grouping: PunctualityQuery.Grouping, on terminal: Terminal) -> [Column<Row>] {
        let route = Column<Row>("Route") { TextLine.route($0.route?.name, color: $0.route?.color, on: terminal) }
        switch grouping {
        case .route: return [route]
        case .stop: return [Column("Stop") { $0.stop?.name }, Column("Id", fit: .wholeOrDropped) { $0.stop?.id }]
        case .segment:
            return [
                Column("From") { $0.stop?.name }, Column("To") { $0.nextStop?.name },
                .figure("Lost") { $0.timeLostSeconds.map(Wording.signedMinutes) },
            ]
        case .hour: return [Column("Hour", fit: .whole) { $0.hourText }]
        case .date: return [Column("Date", fit: .whole) { $0.serviceDate?.textWithWeekday }]
        case .trip:
            return [
                route, Column("Starts", fit: .whole) { Wording.clock($0.startTime) }, Column("To") { $0.headsign },
                Column("Trip", fit: .droppedFirst) { $0.tripID },
            ]
        case .network: return [.figure("Dates") { Wording.number($0.dateCount) }]
        }
    }
}

extension Layout where Row == RecordedCall {
    package static func recordedCalls(on terminal: Terminal) -> Layout {
        let columns: [Column<Row>] = [
            Column("Date", fit: .whole) { $0.serviceDate },
            Column("Due", fit: .whole) { $0.departsAt?.clockText },
            Column("Left", fit: .whole) { $0.observedAt?.clockText },
            Column("Status", fit: .whole) {
                $0.isAdded ? "extra" : $0.delaySeconds.map(Wording.lateness) ?? $0.status.rawValue
            },
            Column("Route") { TextLine.route($0.route.name, color: $0.route.color, on: terminal) },
            Column("Stop") { $0.stop.name },
            Column("Trip", fit: .wholeOrDropped) { $0.tripID },
        ]
        return Layout(fields: Row.fields, columns: columns)
    }
}

extension Layout where Row == RecordingSummary {
    package static var recordingSummary: Layout {
        sentence(fields: Row.fields) { row in
            let times = [row.firstMessageAt, row.lastMessageAt].compactMap { $0?.shortText }.uniqued()
            return "Read \(Wording.count(row.messageCount, "message"))"
                + (times.isEmpty ? "" : " (\(times.joined(separator: " to ")))")
                + ", in which \(Wording.number(row.matchedCount)) of \(Wording.count(row.reportCount, "report")) "
                + "matched. Added \(Wording.count(row.departuresAdded, "departure")) to \(row.history)."
        }
    }
}

extension PunctualityQuery {
    /// What its figures count.
    var caption: String {
        let ends = [onTime.lowerBound, onTime.upperBound].map { end in
            let seconds = Int(end.components.seconds)
            return seconds == 0
                ? "the minute" : "\(Wording.minutes(abs(seconds))) min \(seconds < 0 ? "early" : "late")"
        }
        return "On time is from \(ends[0]) to \(ends[1])" + (countsEveryStop || !stops.isEmpty ? "" : ", at timepoints")
            + (window.map { ", within \($0)." } ?? ".")
    }
}

extension Punctuality {
    private static let barWidth: Int = 20

    fileprivate var hourText: String? { Wording.clock(hour.map { ServiceTime.text(seconds: $0 * 3600) }) }

    fileprivate var bar: TextLine {
        guard let onTimeShare else { return TextLine() }
        let filled = Int((onTimeShare * Double(Self.barWidth)).rounded())
        return TextLine(String(repeating: "█", count: filled), .green)
            + TextLine(String(repeating: "░", count: Self.barWidth - filled), .dim)
    }

    fileprivate var sentence: String {
        let (name, dates) = ("Route \(route?.name ?? "")", Wording.count(dateCount, "day"))
        let due = Wording.count(departuresScheduled, "departure")
        let cancelled =
            tripsCancelled == 0
            ? "" : " \(Wording.number(tripsCancelled)) \(tripsCancelled == 1 ? "was" : "were") cancelled."
        guard let onTimeShare, let medianDelaySeconds, let p90DelaySeconds else {
            return "\(name) was not seen at any of its \(due) on \(dates).\(cancelled)"
        }
        let worst = p90DelaySeconds >= medianDelaySeconds + 60 && departuresObserved >= 10
        return "\(name) was on time here \(Wording.percent(onTimeShare)) of the time. "
            + "It usually left \(Wording.lateness(medianDelaySeconds))"
            + (worst ? ", and 1 in 10 left \(Wording.lateness(p90DelaySeconds)) or later. " : ". ")
            + "\(Wording.number(departuresObserved)) of \(due) on \(dates) \(departuresObserved == 1 ? "was" : "were") seen.\(cancelled)"
    }
}

extension Wording {
    /// `82%`. Only all is 100%, and only none is 0%.
    fileprivate static func percent(_ share: Double) -> String {
        "\(Int((share * 100).rounded()).clamped(to: (share > 0 ? 1 : 0)...(share < 1 ? 99 : 100)))%"
    }

    /// `+2.5`, `-0.3`.
    static func signedMinutes(_ seconds: Int) -> String {
        let text = decimal(Double(abs(seconds)) / 60)
        return text == "0.0" ? text : (seconds < 0 ? "-" : "+") + text
    }

    /// `3 min late`.
    fileprivate static func lateness(_ seconds: Int) -> String {
        abs(seconds) < 60 ? "on time" : "\(duration(abs(seconds) + 30)) \(seconds < 0 ? "early" : "late")"
    }
}
