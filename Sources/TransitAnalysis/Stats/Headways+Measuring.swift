import TransitModel

extension Headways {
    /// `times` are departures in any order, all within the clock's window. Those that leave together are one chance
    /// to travel, so there is no headway between them.
    init(times: [Int], on clock: StopClock) {
        self.init()
        let times = times.sorted()
        let gaps = zip(times, times.dropFirst()).map { $1 - $0 }.filter { $0 > 0 }
        count(times, on: clock)
        longestWaitSeconds = clock.window?.count
        guard let first = times.first, let last = times.last else { return }
        meanSeconds = gaps.isEmpty ? nil : (last - first + gaps.count / 2) / gaps.count
        medianSeconds = gaps.median
        let longest = gaps.max()
        longestSeconds = longest
        longestWaitSeconds = clock.window.map { max(first - $0.lowerBound, longest ?? 0, $0.upperBound - last) }
    }

    /// Sets the number of departures, the first and the last, and leaves the headways as they are.
    mutating func count(_ times: [Int], on clock: StopClock) {
        departures = times.count
        firstDepartureTime = times.min().map { ServiceTime.text(seconds: clock.reading(at: $0)) }
        lastDepartureTime = times.max().map { ServiceTime.text(seconds: clock.reading(at: $0)) }
    }
}
