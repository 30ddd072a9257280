import TransitQueryKit

/// One figure: the median time of a query, asked once for each sample through the library's public face.
struct Benchmark {
    static var all: [Benchmark] { stops + departures }

    let name: String
    /// How many samples to use, for a query that is too slow for all.
    var sampleCount: Int = .max
    let run: (Sample, TransitDatabase) throws -> Void

    /// The first samples only warm up. No question is asked twice, so no figure is that of a cached answer.
    func medianMicroseconds(on samples: [Sample], in database: TransitDatabase) throws -> Double {
        let clock = ContinuousClock()
        let times = try samples.prefix(sampleCount).map { sample in try clock.measure { try run(sample, database) } }
        let measured = times.dropFirst(times.count / 11).sorted()
        return (measured[measured.count / 2] / .nanoseconds(100)).rounded() / 10
    }
}

extension Answer {
    /// Every sample has an answer, and the time to find none would be another figure.
    func requireRows() throws {
        if rows.isEmpty { throw TransitError(.notFound, "a sample has no answer: \(hint ?? "")") }
    }
}
