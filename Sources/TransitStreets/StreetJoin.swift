import TransitModel

/// Where a position meets the nearest street. It means something only to the `StreetMap` that made it.
package struct StreetJoin: Hashable, Sendable {
    package enum Subject {
        case stop
        case point
    }

    /// How many metres from a street a stop may be. One that is further is taken to lie outside the extract.
    package static let reachOfStop: Double = 300
    /// The same for any other point. It is longer, so that the middle of a park does not walk as the crow flies.
    static let reachOfPoint: Double = 1000

    package let position: Coordinate
    let edge: Int
    /// Centimetres from the edge's start.
    let along: Int
    /// Centimetres from the position to the street, in a straight line.
    package let gap: Int
    /// Whether walks from here keep off steps.
    let isStepFree: Bool
}

/// Someone who sets out from a position, and may go so far.
package struct StreetWalker: Equatable {
    package let join: StreetJoin
    let centimeters: Int

    package init(at join: StreetJoin, meters: Double) {
        self.join = join
        centimeters = Int(meters * 100)
    }

    var leftOnStreet: Int { centimeters - join.gap }
}

/// A walk along streets.
package struct StreetRoute {
    package let meters: Double
    package let isStepFree: Bool
    package var path: [Coordinate]?
}
