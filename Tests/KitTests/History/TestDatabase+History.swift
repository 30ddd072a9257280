import TestSupport
import TransitKit

extension TestDatabase {
    /// Records one message, as a poll at its own time would.
    func record(at time: Int, _ entities: Proto...) throws {
        try record(every: 1, from: time, to: time) { _ in entities }
    }

    /// Records a message for each step of some Unix times.
    func record(every step: Int, from start: Int, to end: Int, _ entities: (Int) -> [Proto]) throws {
        let recorder = try Recorder(database)
        try recorder.record(
            stride(from: start, through: end, by: step).map { time in
                SourceReply(
                    source: "test", outcome: .success(try Proto.snapshot(at: time, entities(time)).decoded()), at: time)
            })
        try recorder.flush()
    }

    /// Each departure of a trip that has the start time, as its stop and its delay or else its status.
    func recorded(_ trip: String, starting start: String? = nil, on date: String = "2026-05-11") throws -> [String] {
        try database.recordedCalls(PunctualityQuery(on: Day(parsing: date))).rows
            .filter { $0.tripID == trip && $0.startTime.hasPrefix(start ?? "") }
            .map { "\($0.stop.id) \($0.delaySeconds.map(String.init) ?? $0.status.rawValue)" }
    }

    func summary(
        by grouping: PunctualityQuery.Grouping = .network,
        _ configure: (inout PunctualityQuery) throws -> Void = { _ in }
    )
        throws -> [Punctuality]
    {
        var query = PunctualityQuery(by: grouping)
        try configure(&query)
        return try database.punctuality(query).rows
    }

    /// Each row's values, joined by spaces.
    func historyRows(_ sql: String) throws -> [String] {
        try database.sql(SQLQuery(sql)).rows.map { row in
            row.values.map { value in
                switch value {
                case .integer(let number): String(number)
                case .text(let text): text
                default: "∅"
                }
            }.joined(separator: " ")
        }
    }
}

extension Proto {
    /// A trip update with the departures that lie ahead at a Unix time, by `stop_sequence`.
    static func ahead(of now: Int, on trip: Proto, _ times: [Int: Int]) -> [Proto] {
        let stops = times.sorted { $0.key < $1.key }.filter { $0.value > now }
            .map { Proto.stop(sequence: $0.key, departure: .event(time: $0.value)) }
        return stops.isEmpty ? [] : [Proto().message(3, Proto().message(1, trip).messages(2, stops))]
    }
}
