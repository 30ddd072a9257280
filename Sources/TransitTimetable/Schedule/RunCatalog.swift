import TransitModel
import TransitStore

/// Runs with their times, by trip or by pattern.
package struct RunCatalog {
    let table: RunsTable
    let patterns: PatternCatalog
    let calendars: CalendarCatalog

    /// A trip's runs in order of start, those never made included. Empty for a trip without stop times.
    package func runs(ofTrip key: TripKey) throws -> [TimedRun] {
        try table.runs(ofTrip: key) { try patterns[$0] }
    }

    package subscript(id: RunID) -> TimedRun {
        get throws {
            guard let timed = try runs(ofTrip: id.tripKey).first(where: { $0.run == id.stored }),
                timed.pattern.key == id.patternKey
            else {
                throw TransitError.damaged("a run is missing")
            }
            return timed
        }
    }

    /// Nil for a trip without stop times.
    package func pattern(ofTrip key: TripKey) throws -> Pattern? {
        try runs(ofTrip: key).first?.pattern
    }

    /// Hands over the runs of a pattern that are made on a date, in no promised order.
    package func forEachRun(of pattern: Pattern, on date: CivilDate, _ body: (TimedRun) throws -> Void) throws {
        try table.forEachRun(of: pattern, where: { try calendars.operates($0, on: date) }, body)
    }
}
