import TransitFeedIO
import TransitModel

/// What the timetable needs to know of routes.txt and trips.txt. A trip's or route's number is its key.
struct Trips {
    private(set) var ids: Interner = Interner()
    /// For each trip. Nil where the feed has no such route or service.
    private(set) var routes: [Int32?] = []
    private(set) var services: [Int32?] = []
    private var routeZones: [Int] = []

    init(zones: Zones, services known: Services, context: ImportContext) throws {
        let agency = GTFSFile.routes.index(of: "agency_id")
        let routeIDs = try RowFileReader.read(.routes, context: context) { row, _ in
            routeZones.append(zones.key(ofAgency: row[agency].bytes))
        }
        let (route, service) = (GTFSFile.trips.index(of: "route_id"), GTFSFile.trips.index(of: "service_id"))
        ids = try RowFileReader.read(.trips, context: context) { row, _ in
            routes.append(routeIDs.index(of: row[route].bytes).map(Int32.init))
            services.append(known.ids.index(of: row[service].bytes).map(Int32.init))
            // Elsewhere a blank refers to nothing on purpose, but a trip needs both of these.
            if row[route].isNull { context.report(.danglingReference, in: .trips, line: row.line, field: "route_id") }
            if row[service].isNull {
                context.report(.danglingReference, in: .trips, line: row.line, field: "service_id")
            }
        }
    }

    func zone(ofRoute route: Int?) -> Int {
        route.map { routeZones[$0] } ?? 0
    }
}
