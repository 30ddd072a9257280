import TransitQueryKit

/// One figure: the median time of a query, asked once for each sample through the library's public face.
struct Benchmark {
    static var all: [Benchmark] { stops + departures + journeys }

    let name: String
    /// How many samples to use, each twice, for a figure that is about asking again.
    var repeatedSamples: Int?
    let run: (Sample, TransitDatabase) throws -> Void

    /// The figure is for a program that has been running, and has answered other questions of the kind.
    func medianMicroseconds(on samples: [Sample], in database: TransitDatabase) throws -> Double {
        let clock = ContinuousClock()
        let earlier = samples.prefix(repeatedSamples ?? samples.count / 2)
        for sample in earlier { try run(sample, database) }
        let timed = repeatedSamples == nil ? samples.dropFirst(earlier.count) : earlier
        let measured = try timed.map { sample in try clock.measure { try run(sample, database) } }.sorted()
        return (measured[measured.count / 2] / .nanoseconds(100)).rounded() / 10
    }
}

extension Answer {
    /// Every sample has an answer, and the time to find none would be another figure.
    func requireRows() throws {
        if rows.isEmpty { throw TransitError(.notFound, "a sample has no answer: \(hint ?? "")") }
    }
}
