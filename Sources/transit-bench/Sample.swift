import TransitQuery
import TransitQueryKit
import TransitStore

/// A stop, and a time shortly before one of its departures.
struct Sample {
    /// As a query takes it.
    let stop: String
    let position: Coordinate
    let unixTime: Int
    /// The first five letters of the stop's folded name.
    let namePrefix: String
    /// Another stop of the same city.
    var destination: String = ""

    var line: String { "\(stop)\t\(position.latitude)\t\(position.longitude)\t@\(unixTime)\t\(namePrefix)" }

    /// The same database always gives the same samples. Every stop with a departure is equally likely.
    static func draw(count: Int, from database: TransitDatabase) throws -> [Sample] {
        // A connection of its own, so that drawing warms none of the caches that are measured.
        try TransitDatabase(path: database.path).read { schedule in
            var random = SeededGenerator()
            let keys = try schedule.tables.stops.keys(among: .allFeeds)
            var samples: [Sample] = []
            for key in keys.shuffled(using: &random) where samples.count < count {
                if let sample = try draw(at: schedule.stops[key], in: schedule, using: &random) {
                    samples.append(sample)
                }
            }
            guard !samples.isEmpty else {
                throw TransitError(.notFound, "no stop has a name, a position and a departure")
            }
            return paired(samples)
        }
    }

    private static func draw(at stop: StoredStop, in schedule: Schedule, using random: inout SeededGenerator) throws
        -> Sample?
    {
        let name = NameFolding.words(in: stop.row.name ?? "").joined(separator: " ")
        guard let position = stop.row.coordinate, !name.isEmpty,
            let call = try schedule.patterns.calls(atStop: stop.key).filter(\.canBoard).randomElement(using: &random)
        else { return nil }
        var trips: [TripKey] = []
        try schedule.tables.runs.forEachRun(of: call.pattern, where: { _ in true }) { trips.append($0.run.tripKey) }
        guard let trip = trips.randomElement(using: &random),
            let timed = try schedule.runs.runs(ofTrip: trip).randomElement(using: &random),
            let day = try timed.run.serviceKey.flatMap({ try schedule.calendars[$0].firstRunningDay })
        else { return nil }
        let time =
            try schedule.zones[call.pattern.zoneKey].origin(of: CivilDate(dayNumber: day))
            + timed.seconds(at: call).departure
        return Sample(
            stop: schedule.feeds.qualified(stop.row.id, feed: stop.row.feed), position: position,
            unixTime: time - Int.random(in: 0..<20 * 60, using: &random), namePrefix: String(name.prefix(5)))
    }
}

/// A 64-bit linear congruential generator, whose weak low bits are mixed with its high ones.
struct SeededGenerator: RandomNumberGenerator {
    private var state: UInt64 = 1

    mutating func next() -> UInt64 {
        state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
        return state ^ state >> 32
    }
}
