import TransitQueryKit

/// One figure: the median time of a query, asked once for each sample through the library's public face.
struct Benchmark {
    static var all: [Benchmark] { stops + departures + journeys }

    let name: String
    /// How many samples to use, for a query that is too slow for all.
    var sampleCount: Int = .max
    let run: (Sample, TransitDatabase) throws -> Void

    /// The figure is for a program that has been running: a first round brings the file's pages into memory. Answers
    /// themselves are never cached.
    func medianMicroseconds(on samples: [Sample], in database: TransitDatabase) throws -> Double {
        let clock = ContinuousClock()
        let chosen = samples.prefix(sampleCount)
        for sample in chosen { try run(sample, database) }
        let measured = try chosen.map { sample in try clock.measure { try run(sample, database) } }.sorted()
        return (measured[measured.count / 2] / .nanoseconds(100)).rounded() / 10
    }
}

extension Answer {
    /// Every sample has an answer, and the time to find none would be another figure.
    func requireRows() throws {
        if rows.isEmpty { throw TransitError(.notFound, "a sample has no answer: \(hint ?? "")") }
    }
}
