import TransitBoards

extension TransitDatabase {
    /// A route's or a stop's whole week, as one would print it, for each feed that has it.
    ///
    /// It is the week from the query's date on. A typical day, such as `.weekday`, stands for the typical week.
    public func weekTimetable(_ query: TimetableQuery) throws -> Answer<WeekTimetable> {
        try read { try RouteTimetable($0).weeks(query) }
    }

    /// A route's or a stop's whole week, as one would print it, for each feed that has it.
    public func weekTimetable(_ query: TimetableQuery) async throws -> Answer<WeekTimetable> {
        try await perform { try $0.weekTimetable(query) }
    }
}
