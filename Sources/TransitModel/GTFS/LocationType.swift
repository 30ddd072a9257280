/// What a row of stops.txt is, by its `location_type`.
package enum LocationType: Int, Sendable {
    /// Where riders board. Within a station, that is a platform.
    case stop
    case station
    case entrance
    case genericNode
    case boardingArea
}
