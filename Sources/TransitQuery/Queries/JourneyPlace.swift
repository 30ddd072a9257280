import TransitModel

/// Where a journey begins or ends. A string literal is a stop.
public struct JourneyPlace: Sendable, Equatable, ExpressibleByStringLiteral {
    package enum Form: Sendable, Equatable {
        case stop(String)
        case point(Coordinate)
    }

    package let form: Form

    private init(form: Form) {
        self.form = form
    }

    public init(stringLiteral text: String) {
        self.init(form: .stop(text))
    }

    /// Reads `LAT,LON` as a point, and any other text as a stop.
    public init(parsing text: String) {
        self.init(form: Notation.coordinate(text).map(Form.point) ?? .stop(text))
    }

    /// `@name` of a saved stop, a `stop_id`, a `stop_code`, a whole name or words of one.
    ///
    /// A station stands for its platforms.
    public static func stop(_ text: String) -> JourneyPlace {
        JourneyPlace(form: .stop(text))
    }

    /// A position, which is a walk away from the stops around it.
    public static func point(_ position: Coordinate) -> JourneyPlace {
        JourneyPlace(form: .point(position))
    }
}
