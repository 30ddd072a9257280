import TransitModel

/// Defaults and limits that all queries share, and the checks of options against them.
package enum QueryLimits {
    package static let defaultRows: Int = 20
    package static let defaultRadius: Double = 500
    package static let longestWindowDays: Int = 366
    /// How many seconds past its horizon a plan looks when nothing lies within it. A week takes in every weekday's timetable.
    package static let lookAhead: Int = 7 * Gregorian.secondsPerDay
    /// Rows that come in time order are all held before the first is given.
    package static let mostSortedDepartures: Int = 2_000_000

    /// The length of a window in whole seconds. One out of range is wrong usage, and the error names its setting.
    package static func seconds(in window: Duration, setting: Setting) throws -> Int {
        guard window >= .zero, window <= .seconds(longestWindowDays * Gregorian.secondsPerDay) else {
            throw TransitError(.invalidArgument, "\(setting: setting) must be from 0 to \(longestWindowDays) days")
        }
        return Int(window.components.seconds) + (window.components.attoseconds > 0 ? 1 : 0)
    }

    /// The most rows that a query's `limit` allows, or nil for all.
    package static func rows(_ limit: Int?, default fallback: Int? = nil) throws -> Int? {
        guard let limit else { return fallback }
        guard limit >= 0 else {
            throw TransitError(.invalidArgument, "a limit cannot be negative", advice: "Use 0 for all rows.")
        }
        return limit == 0 || limit == .max ? nil : limit
    }

    package static func validate(center: Coordinate, radius: Double) throws {
        try center.validate()
        guard radius >= 0 else { throw TransitError(.invalidArgument, "a radius must be 0 metres or more") }
    }

    package static func validate(direction: Int?) throws {
        guard let direction, direction != 0, direction != 1 else { return }
        throw TransitError(.invalidArgument, "there is no direction \(direction)", advice: "A direction is 0 or 1.")
    }

    package static var tooManyDepartures: TransitError {
        TransitError(
            .limitExceeded, "there are more departures to sort than the limit of \(mostSortedDepartures)",
            advice: "Ask for a shorter window or fewer stops, or stream whole days with \(action: .listAllDepartures).")
    }
}
