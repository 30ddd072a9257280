import TransitQuery
import TransitRealtime

/// The times of one run, stop by stop, where some are predicted and the others scheduled.
struct ExpectedTimes {
    /// Unix times: an arrival, then a departure, for each stop.
    private var times: [(scheduled: Int, predicted: Int?)] = []

    mutating func append(arrival: Int, departure: Int, prediction: StopPrediction) {
        times += [(arrival, prediction.arrival), (departure, prediction.departure)]
    }

    /// A lane of this one run, whose times never fall.
    func lane(on day: ServiceDay, runs: [Run], vehicle: Vehicle, continuations: Directed<[Int]>?) -> Lane {
        var expected = times.map { $0.predicted ?? $0.scheduled }
        // A vehicle that is early has left the stops before, whatever their timetable says.
        var nextPredicted = Int.max
        for index in times.indices.reversed() {
            nextPredicted = times[index].predicted ?? nextPredicted
            expected[index] = min(expected[index], nextPredicted)
        }
        for index in expected.indices.dropFirst() { expected[index] = max(expected[index], expected[index - 1]) }
        return Lane(
            entries: [Lane.Entry(start: expected[0] - day.origin, base: 0)], runs: runs,
            offsets: expected.map { Int32(clamping: $0 - expected[0]) }, stopCount: times.count / 2, vehicle: vehicle,
            continuations: continuations)
    }
}
