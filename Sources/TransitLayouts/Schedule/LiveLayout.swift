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
    var statusLine: TextLine {
        switch status {
        case .cancelled: TextLine("CANCELLED", .red)
        case .skipped: TextLine("NOT STOPPING", .red)
        case .added: TextLine("extra", .green) + (delayLine.map { TextLine(", ") + $0 } ?? TextLine())
        case .live: delayLine ?? TextLine("live", .green)
        case .estimated: TextLine("estimated", .dim)
        default: TextLine()
        }
    }

    /// The expected time, else the scheduled one: struck out where the vehicle will not come.
    func clockLine(expected: Timestamp?, scheduled: Timestamp?, timing: TimingKind?, style: Style = .plain) -> TextLine
    {
        expected?.clockLine(timing: .scheduled, style: style)
            ?? scheduled?.clockLine(timing: timing, style: willNotCome ? .struck : style) ?? TextLine()
    }

    private var delayLine: TextLine? { delaySeconds.map(TextLine.delay) }
}

extension TextLine {
    static func delay(_ delay: Int) -> TextLine {
        guard abs(delay) >= 60 else { return TextLine("on time", .green) }
        return TextLine("\(Wording.duration(abs(delay))) \(delay > 0 ? "late" : "early")", .yellow)
    }
}

extension Timestamp {
    /// The time on the clocks, after a tilde where it is only an estimate.
    func clockLine(timing: TimingKind?, style: Style = .plain) -> TextLine {
        TextLine((timing == .scheduled ? "" : "~") + clockText, style)
    }
}
