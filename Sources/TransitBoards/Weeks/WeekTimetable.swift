import TransitModel

/// A route's or a stop's timetable as one would print it: a table for each kind of day, and the dates that it is for.
public struct WeekTimetable: Sendable {
    /// The trips of some days of the week that are much alike.
    public struct DayTable: Sendable {
        /// In order. Monday is 0.
        public let weekdays: [Int]
        /// The dates that keep to it, in order.
        public let dates: [CivilDate]
        /// In order of time. Empty for days with no service.
        public let trips: [DatedTrip]
    }

    /// The trips, on all dates, that make the same calls at the same times.
    public struct DatedTrip: Sendable {
        /// The rows of one of them. In a stop's timetable they begin at that stop.
        public let stops: [TripStop]
        /// For each of those rows, whether the feed gives its time and vouches for it.
        public let timepoints: [Bool]
        /// When it leaves, in seconds on the stop's clocks. A day lasts until 04:00 of the next.
        public let startSeconds: Int
        /// Those of its table's dates on which it runs.
        public let dates: [CivilDate]
    }

    /// What runs on a date that does not keep to its table, such as a holiday.
    public enum Substitute: Sendable, Hashable {
        case nothing
        /// The trips of another day of the week. Monday is 0.
        case weekday(Int)
        case otherTrips
    }

    /// The name of the feed that it is in.
    public let feed: String
    /// Those that its trips are on.
    public let routes: [Route]
    /// The names of its stations and lone stops. Empty in a route's timetable.
    public let stopNames: [String]
    /// The dates that it holds for, but for `exceptions`. It looks a year ahead at most.
    public let period: ClosedRange<CivilDate>
    /// Whether it still holds after that year.
    public let goesOn: Bool
    /// Each day of the week is in one of them.
    public let tables: [DayTable]
    /// In order.
    public let exceptions: [(date: CivilDate, substitute: Substitute)]
    /// How many routes call at the station of each `stop_id`, by which a page picks the stops that it has room for.
    package let routeCounts: [String: Int]
}
