/// A position that a matrix has as an origin or a destination.
public struct MatrixPoint: Sendable, Equatable {
    /// What the rows call it.
    public var id: String
    /// Where it is.
    public var coordinate: Coordinate
    /// What there is to reach here, by name: `["jobs": 120]`.
    public var opportunities: [String: Double]

    /// Makes a point. Queries refuse one that is out of range.
    public init(id: String, coordinate: Coordinate, opportunities: [String: Double] = [:]) {
        self.id = id
        self.coordinate = coordinate
        self.opportunities = opportunities
    }
}

extension Coordinate {
    /// With its latitude for its longitude, and the other way round.
    package var swapped: Coordinate { Coordinate(latitude: longitude, longitude: latitude) }
}

/// The origins or the destinations of a matrix.
public struct MatrixPlaces: Sendable, Equatable {
    /// Every stop and station, in order of feed and id. With several feeds, their ids are `FEED:ID`.
    public static let stops: MatrixPlaces = MatrixPlaces(points: nil)

    /// Nil stands for the stops.
    package let points: [MatrixPoint]?
    /// What was doubtful in the file that they were read from, such as a negative amount.
    public package(set) var warnings: [String] = []

    /// These points, in this order.
    public static func points(_ points: [MatrixPoint]) -> MatrixPlaces {
        MatrixPlaces(points: points)
    }
}
