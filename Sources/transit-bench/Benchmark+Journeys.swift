import TransitQueryKit

extension Benchmark {
    /// How many samples the figures for journeys use.
    static let pairCount: Int = 100

    /// A pair that no journey joins stays in: it is the slowest kind, and riders ask about those too.
    static var journeys: [Benchmark] {
        [
            Benchmark(name: "plan", repeatedSamples: pairCount) { sample, database in
                _ = try database.plan(
                    PlanQuery(from: .stop(sample.stop), to: .stop(sample.destination), at: .unixTime(sample.unixTime)))
            },
            Benchmark(name: "reach within 60 minutes", repeatedSamples: pairCount) { sample, database in
                let query = ReachQuery(from: .stop(sample.stop), within: .seconds(3600), at: .unixTime(sample.unixTime))
                try database.reach(query).requireRows()
            },
        ]
    }
}

extension Sample {
    /// Stops this near are taken to be in one city.
    private static let cityMeters: Double = 100_000

    var pairLine: String { "\(stop)\t\(destination)\t@\(unixTime)" }

    /// Gives each sample the stop of the next one in its city as its destination. A lone one gets its own.
    static func paired(_ samples: [Sample]) -> [Sample] {
        samples.indices.map { index in
            var sample = samples[index]
            let others = [samples[(index + 1)...], samples[..<index]].joined()
            sample.destination =
                (others.first { $0.position.distance(to: sample.position) <= cityMeters } ?? sample).stop
            return sample
        }
    }
}
