import TransitBoards
import TransitModel
import TransitRendering

extension Live where Row: ResultRow {
    /// Where no realtime data was asked for, rows have no fields for it.
    static func fields(isLive: Bool) -> FieldList<Live> {
        isLive ? fields : .lentPart(Row.fields) { live, field in field(live.scheduled) }
    }
}

extension Live {
    var willNotCome: Bool { status == .cancelled || status == .skipped }

    /// Empty where nothing is predicted, since that is not the same as on time.
    var statusLine: Line {
        switch status {
        case .cancelled: Line("CANCELLED", .red)
        case .skipped: Line("NOT STOPPING", .red)
        case .added: Line("extra", .green) + (delayLine.map { Line(", ") + $0 } ?? Line())
        case .live: delayLine ?? Line("live", .green)
        case .estimated: Line("estimated", .dim)
        default: Line()
        }
    }

    /// The expected time, else the scheduled one: struck out where the vehicle will not come.
    func clockLine(expected: Timestamp?, scheduled: Timestamp?, timing: TimingKind?, style: Style = .plain) -> Line {
        expected?.clockLine(timing: .scheduled, style: style)
            ?? scheduled?.clockLine(timing: timing, style: willNotCome ? .struck : style) ?? Line()
    }

    private var delayLine: Line? { delaySeconds.map(Line.delay) }
}

extension Line {
    static func delay(_ delay: Int) -> Line {
        guard abs(delay) >= 60 else { return Line("on time", .green) }
        return Line("\(Wording.duration(abs(delay))) \(delay > 0 ? "late" : "early")", .yellow)
    }
}

extension Timestamp {
    /// The time on the clocks, after a tilde where it is only an estimate.
    func clockLine(timing: TimingKind?, style: Style = .plain) -> Line {
        Line((timing == .scheduled ? "" : "~") + clockText, style)
    }
}
