import TransitQuery

/// Which trips a rider with a wheelchair can take: all that are not marked otherwise.
enum Wheelchair {
    static func fitsSQL(tripKey: String) -> String {
        "(SELECT wheelchair_accessible FROM _trips WHERE trip_key = \(tripKey)) IS NOT 2"
    }

    static func fits(_ run: Run, in schedule: Schedule) throws -> Bool {
        try schedule.database.fetchInt("SELECT \(fitsSQL(tripKey: "?"))", [run.tripKey]) == 1
    }
}
