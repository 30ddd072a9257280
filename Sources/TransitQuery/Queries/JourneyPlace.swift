import TransitModel
import TransitStore

/// Where a journey begins or ends. A string literal is a stop, or else a place's name or address.
public struct JourneyPlace: Sendable, Equatable, ExpressibleByStringLiteral {
    package enum Form: Sendable, Equatable {
        case stop(String)
        case point(Coordinate, name: String?)
    }

    package let form: Form

    private init(form: Form) {
        self.form = form
    }

    public init(stringLiteral text: String) {
        self.init(form: .stop(text))
    }

    /// Reads `LAT,LON` as a point, and any other text as a stop or a place.
    public init(parsing text: String) {
        self.init(form: Notation.coordinate(text).map { .point($0, name: nil) } ?? .stop(text))
    }

    /// `@name` of a saved stop, a `stop_id`, a `stop_code`, a whole name or words of one.
    ///
    /// A station stands for its platforms. Where no stop fits as well, it is the name or the address of a `Place`.
    public static func stop(_ text: String) -> JourneyPlace {
        JourneyPlace(form: .stop(text))
    }

    /// A position, which is a walk away from the stops around it.
    public static func point(_ position: Coordinate) -> JourneyPlace {
        JourneyPlace(form: .point(position, name: nil))
    }

    /// A place that a search found. Journeys and saved stops give its name.
    public static func place(_ place: Place) -> JourneyPlace {
        JourneyPlace(form: .point(place.coordinate, name: place.name))
    }
}
