import TransitModel
import TransitQuery

/// The minutes at which riders set out, and how long they may travel.
struct DepartureWindow: Sendable {
    static let median: Int = 50

    let minuteCount: Int
    /// The most seconds that a journey may take.
    let length: Int

    /// `setting` is the one that gave `within`. With no window, there is one minute.
    init(_ window: Duration?, within: Duration, setting: Setting, router: Router) throws {
        guard (Duration.zero...Duration.seconds(Gregorian.secondsPerDay)).contains(window ?? .zero) else {
            throw TransitError(.invalidArgument, "\(setting: .window) must be from 0 to 24 hours")
        }
        minuteCount = max(1, (try QueryLimits.seconds(in: window ?? .zero, setting: .window) + 59) / 60)
        length = try router.longestJourney(within: within, setting: setting)
    }

    /// The Unix times from the first departure to the last arrival.
    func span(from start: Int) -> ClosedRange<Int> {
        start...start + 60 * (minuteCount - 1) + length
    }

    /// Which of the minutes' travel times a percentile is, counting from 1 for the shortest.
    func rank(ofPercentile percentile: Int) -> Int {
        (percentile * minuteCount + 99) / 100
    }
}
