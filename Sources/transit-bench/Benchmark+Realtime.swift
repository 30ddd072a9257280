import TransitQueryKit
import TransitSystem

extension Benchmark {
    /// The boards are those of the snapshot's own time, at which some stops have no departure left.
    static func realtime(path: String) throws -> [Benchmark] {
        let bytes = try File(path: path).readAll(limit: RealtimeMessage.mostBytes) ?? []
        let message = try RealtimeMessage(bytes: bytes, name: path)
        let time = message.timestamp.map(Moment.unixTime) ?? .now
        return [
            Benchmark(name: "decoding a snapshot", repeatedSamples: 100) { _, _ in _ = try RealtimeMessage(bytes: bytes)
            },
            Benchmark(name: "next 20 live departures", repeatedSamples: 200) { sample, database in
                let answer = try database.departures(DepartureQuery(stop: sample.stop, at: time), realtime: [message])
                guard answer.report.matchedCount > 0 else {
                    throw TransitError(.notFound, "no trip update of \(path) fits the database")
                }
            },
        ]
    }
}
