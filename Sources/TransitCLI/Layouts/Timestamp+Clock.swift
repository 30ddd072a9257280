import TransitModel

extension Timestamp {
    /// The time on the clocks, after a tilde where it is only an estimate.
    func clockLine(timing: TimingKind?, style: Style = .plain) -> Line {
        Line((timing == .scheduled ? "" : "~") + clockText, style)
    }
}
