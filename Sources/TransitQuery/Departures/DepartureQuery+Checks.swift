import TransitModel

extension DepartureQuery {
    /// The window's length in seconds, once the options about time are found to agree.
    func windowLength() throws -> Int {
        guard serviceDate != nil || origin != .allStops else {
            throw TransitError(.invalidArgument, "all stops can be listed only for a date", advice: "Add --date DATE.")
        }
        guard serviceDate == nil || (within == nil && at == .now) else {
            throw TransitError(
                .invalidArgument, "a service date takes the place of a window",
                advice: "Give either --date, or --at and --within.")
        }
        return try within.map { try QueryLimits.seconds(in: $0, option: "within") } ?? Gregorian.secondsPerDay
    }

    func rowLimit() throws -> Int? {
        try QueryLimits.rows(limit, default: within == nil && serviceDate == nil ? QueryLimits.defaultRows : nil)
    }
}
