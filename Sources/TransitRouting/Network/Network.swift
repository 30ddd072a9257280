import TransitModel
import TransitStore

/// The timetable in the shape that a search wants, as far as it has been loaded.
///
/// It is a value with no tie to the database, so any number of threads can search it at once. Asked for a part that it
/// lacks, it throws a `Gap`. `NetworkLoader` fills that, and the search goes on in the larger network, in which every
/// index means what it did.
struct Network: Sendable {
    enum Gap: Error {
        case linesAtStops([StopIndex])
        case lanes(LineIndex, CivilDate)
        case links(LaneRun, Direction)
        /// With the seconds that are left for each.
        case changes([(stop: StopIndex, seconds: Int)], Direction)
        case tripCases(TripAtStop, Direction)
    }

    let lineTable: LineTable
    /// Nil at a stop whose changes are not loaded.
    let changes: Directed<IndexMap<RoutingStop, Changes?>>
    /// A trip has an entry at a stop once its rules there have been looked up.
    let tripCases: Directed<[TripAtStop: TripCases]>

    /// The cases of a change from a stop that name a vehicle's own trip on their near side. Nil where there are none.
    func ownCases(of vehicle: Vehicle, for change: ChangeByVehicle, from stop: StopIndex, going direction: Direction)
        throws -> ChangeByVehicle.Onward?
    {
        guard change.namesNearTrips, let trip = vehicle.tripKey else { return nil }
        let key = TripAtStop(trip: trip, stop: stop)
        guard let cases = tripCases[direction][key] else { throw Gap.tripCases(key, direction) }
        return cases[change.walk.stop]
    }
}

/// The part of a network that is the same however riders walk.
struct LineTable: Sendable {
    struct LineOnDate: NumberHashable {
        let line: LineIndex
        let date: CivilDate

        var hashedNumber: Int { line.offset << 32 ^ date.dayNumber }
    }

    var zones: [ServiceZone] = []
    var lines: [Line] = []
    var lanes: [Lane] = []
    /// Nil at a stop whose lines are not loaded.
    var linesAtStop: IndexMap<RoutingStop, [LineAtStop]?> = IndexMap(default: nil)
    var lanesOnDate: [LineOnDate: Range<LaneIndex>] = [:]
    /// Where riders can stay seated. A run has an entry once that has been looked up.
    var links: Directed<[LaneRun: [SeatedLink]]> = Directed { _ in [:] }

    func lanes(of line: LineIndex, on date: CivilDate) throws -> Range<LaneIndex> {
        guard let lanes = lanesOnDate[LineOnDate(line: line, date: date)] else { throw Network.Gap.lanes(line, date) }
        return lanes
    }
}

typealias StopIndex = TypedIndex<RoutingStop>
typealias LineIndex = TypedIndex<Line>
typealias LineStopIndex = TypedIndex<LineStop>
typealias LaneIndex = TypedIndex<Lane>
