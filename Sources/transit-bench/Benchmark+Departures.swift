import TransitQueryKit

extension Benchmark {
    static var departures: [Benchmark] {
        [
            Benchmark(name: "next 20 departures") { sample, database in
                try database.departures(DepartureQuery(stop: sample.stop, at: .unixTime(sample.unixTime))).requireRows()
            }
        ]
    }
}
