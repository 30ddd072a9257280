import TransitQueryKit

extension Benchmark {
    static var stops: [Benchmark] {
        [
            Benchmark(name: "box of 80 m") { sample, database in
                try database.stops(StopQuery(in: sample.box)).requireRows()
            },
            Benchmark(name: "box with the 20-minute subquery") { sample, database in
                let query = StopQuery(in: sample.box, servedWithin: .seconds(20 * 60), at: .unixTime(sample.unixTime))
                try database.stops(query).requireRows()
            },
            Benchmark(name: "name prefix") { sample, database in
                try database.search(SearchQuery(sample.namePrefix)).requireRows()
            },
        ]
    }
}

extension Sample {
    /// Reaches 80 m from the stop in each direction.
    fileprivate var box: BoundingBox { BoundingBox(around: position, radius: 80) }
}
