import TransitModel
import TransitSystem

/// A feed as it was written, repeated keys and dangling references included. This is what rules are given.
final class WrittenFeed {
    let texts: Texts
    /// The day from which expiry and coverage are judged.
    let date: CivilDate
    let timetable: WrittenTimetable
    let zones: WrittenZones
    let cancellation: Cancellation
    /// The names, in lower case, of the files that the feed has.
    private let fileNames: Set<String>
    private let tables: [String: WrittenTable]

    private(set) lazy var stops: RowIndex = self[.stops].index(by: .stopId)
    private(set) lazy var childrenOfStops: RowIndex = self[.stops].index(by: .parentStation)
    private(set) lazy var routes: RowIndex = self[.routes].index(by: .routeId)
    private(set) lazy var trips: RowIndex = self[.trips].index(by: .tripId)
    private(set) lazy var tripsOfShapes: RowIndex = self[.trips].index(by: .shapeId)
    private(set) lazy var services: WrittenServices = WrittenServices(of: self)

    /// `tables` has one for each of `GTFSFile.all`, by name.
    init(
        tables: [String: WrittenTable], fileNames: Set<String>, timetable: WrittenTimetable, zones: WrittenZones,
        texts: Texts, date: CivilDate, cancellation: Cancellation
    ) {
        self.tables = tables
        self.fileNames = fileNames
        self.timetable = timetable
        self.zones = zones
        self.texts = texts
        self.date = date
        self.cancellation = cancellation
    }

    /// A file that is missing or could not be parsed has no rows. Nor has stop_times.txt, which is `timetable`.
    /// shapes.txt has only each shape's first.
    subscript(file: GTFSFile) -> WrittenTable {
        guard let table = tables[file.name] else { preconditionFailure("\(file.name) is no file of GTFS") }
        return table
    }

    func has(_ file: GTFSFile) -> Bool {
        fileNames.contains(file.fileName)
    }

    /// The stop, and then what it lies in. A boarding area is two steps from its station, and parents may form a ring.
    func lineage(ofStop id: Text?) -> [WrittenRow] {
        stops.first(id).map { Array(sequence(first: $0) { self.stops.first($0.text(.parentStation)) }.prefix(3)) } ?? []
    }

    /// A stop with no position of its own has that of what it lies in.
    func position(ofStop id: Text?) -> Coordinate? {
        stops.first(id)?.position ?? lineage(ofStop: id).lazy.compactMap(\.position).first
    }

    func name(ofStop id: Text?) -> String {
        texts[stops.first(id)?.text(.stopName)]
    }

    func route(ofTrip id: Text?) -> WrittenRow? {
        routes.first(trips.first(id)?.text(.routeId))
    }

    /// A field that names a stop, at that stop's place on the map.
    func spot(_ row: WrittenRow, stop field: FieldName) -> Spot {
        row.spot(field, position: position(ofStop: row.text(field)))
    }

    func spot(_ stopTime: WrittenStopTime, _ field: FieldName) -> Spot {
        let value: String? =
            switch field {
            case .arrivalTime: stopTime.arrivalText
            case .departureTime: stopTime.departureText
            case .stopSequence: String(stopTime.sequence)
            case .shapeDistTraveled: stopTime.distance.map { String($0) }
            default: stopTime.text(field).map { texts[$0] }
            }
        return Spot(
            file: GTFSFile.stopTimes.fileName, line: stopTime.line, field: field.name, value: value,
            position: position(ofStop: stopTime.stop))
    }
}
