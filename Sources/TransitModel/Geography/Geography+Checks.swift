extension Coordinate {
    /// Refuses a position that is not on the Earth.
    package func validate() throws {
        guard !isValid else { return }
        let isSwapped = Coordinate(latitude: longitude, longitude: latitude).isValid
        throw TransitError(
            .invalidArgument, "\(latitude), \(longitude) is not a position",
            advice: isSwapped
                ? "Give the latitude first, then the longitude."
                : "A latitude is from -90 to 90, and a longitude from -180 to 180.")
    }
}

extension BoundingBox {
    /// Refuses a box that is not on the Earth, or is upside down.
    package func validate() throws {
        try Coordinate(latitude: south, longitude: west).validate()
        try Coordinate(latitude: north, longitude: east).validate()
        guard south <= north else {
            throw TransitError(
                .invalidArgument, "the box's south edge (\(south)) is north of its north edge (\(north))",
                advice: "Give the edges in the order south, west, north, east.")
        }
    }
}
