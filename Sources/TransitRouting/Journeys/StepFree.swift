import TransitModel

/// Whether a rider in a wheelchair can make a journey, as far as its feeds say.
public enum StepFree: String, Sendable, Hashable, Codable, DatumConvertible {
    /// Every trip and stop that it uses is marked as accessible, and no walk needs stairs or an escalator.
    case yes
    /// A trip or a stop is marked as not accessible, or a walk cannot be made in time without steps.
    case no
    /// The feeds do not say enough.
    case unknown

    /// Reads `wheelchair_boarding` or `wheelchair_accessible`.
    package init(code: Int?) {
        self =
            switch code {
            case 1: .yes
            case 2: .no
            default: .unknown
            }
    }

    /// For a way that is made of these parts.
    package init(all parts: [StepFree]) {
        self = parts.contains(.no) ? .no : parts.contains(.unknown) ? .unknown : .yes
    }
}
