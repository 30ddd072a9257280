import TransitModel
import TransitQuery
import TransitStore

extension Router {
    /// The positions along a leg's shape, from its first stop to its last. Nil where its trip has no shape that fits.
    func track(of leg: Itinerary.Leg) throws -> [Coordinate]? {
        guard let trip = leg.lane.vehicle(run: leg.run).tripKey, let shapeID = try schedule.trips.trip(trip).shapeID
        else { return nil }
        let shape = MeasuredLine(try schedule.tables.shapes.points(ofShapeWithID: shapeID, in: trip.feed))
        let positions = leg.lane.line.stops.map { loader.stops[$0.stop].position }
        let course = try Course(stops: positions, shape: shape, in: schedule)
        let calls = leg.from.offset..<leg.to.offset + 1
        guard course.followsShape(calls), let start = positions[leg.from.offset], let end = positions[leg.to.offset]
        else { return nil }
        return ([start] + course.points(calls) + [end]).withoutRepeats
    }
}
