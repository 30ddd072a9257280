import TransitModel

extension Field {
    /// A time as text and, beside it, as Unix time, since jq cannot read offsets.
    static func time(_ name: String, _ value: @escaping (Row) -> Timestamp?) -> [Field] {
        [Field(name) { value($0)?.description }, Field(name + "_unix") { value($0)?.unixTime }]
    }
}

extension CivilDate: DatumConvertible {
    var datum: Datum { .text(description) }
}

extension Mode: DatumConvertible {
    var datum: Datum { .text(rawValue) }
}

extension TimingKind: DatumConvertible {
    var datum: Datum { .text(rawValue) }
}

extension Timestamp {
    /// The time on the clocks, after a tilde where it is only an estimate.
    func clockLine(timing: TimingKind?, style: Style = .plain) -> Line {
        Line((timing == .scheduled ? "" : "~") + clockText, style)
    }
}
