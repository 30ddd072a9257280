extension DepartureBoard {
    /// A board for stops that are already known, with one window of Unix time and no limit.
    package init(
        at stops: [StoredStop], window: Range<Int>, filter: TripFilter, listsArrivals: Bool, in schedule: Schedule
    ) {
        self.init(
            schedule: schedule, stops: stops.map { ($0, .window(window)) }, filter: filter,
            listsArrivals: listsArrivals, limit: nil)
    }
}
