import TransitModel

/// What a map shows besides its rows.
package enum MapOverlay {
    /// A place that the map is about, such as where a journey begins. It is always named.
    case pin(Coordinate, name: String)
    /// A lesser one, which is named where there is room.
    case stop(Coordinate, name: String)
    /// The lines of a route, drawn in ink whatever its colour. With a width of 0 there is only its badge.
    case route([[Coordinate]], width: Double, badge: MapCategory?)
    /// Stretches of the rows' lines that are walked, and so are dashed.
    case walks([[Coordinate]])
    /// Circles, in metres, within which the map is less sure.
    case hatching([(center: Coordinate, radius: Double)], meaning: String)
}
