import Foundation
import TestSupport
import Testing
import TransitKit

/// Random edits of random feeds, which have branches, frequencies, blocks, blank times and nights.
struct ScenarioPropertyTests {
    /// Hands out blocks, across routes, in which no two trips overlap.
    private struct Vehicles {
        private var ends: [Int] = []

        mutating func block(from start: Int, to end: Int) -> Int {
            let number = ends.firstIndex { $0 < start } ?? ends.count
            if number == ends.count { ends.append(end) } else { ends[number] = end }
            return number
        }
    }

    private static let dates = (11...17).map { "2026-05-\($0)" } + ["2026-06-15"]

    private static func feed(using random: inout SeededGenerator) -> TestFeed {
        var (trips, frequencies): ([String], String) = ([], "trip_id,start_time,end_time,headway_secs,exact_times\n")
        var blocks = Vehicles()
        func clock(_ minutes: Int) -> String { String(format: "%02d:%02d", minutes / 60, minutes % 60) }
        for (route, line) in [("R", [0, 1, 2, 3, 4]), ("S", [5, 6, 2, 7])] {
            for number in 0..<14 {
                let (id, direction) = ("\(route)\(number)", number % 2)
                let way =
                    number < 2
                    ? line
                    : Array(
                        line.dropFirst(.random(in: 0...1, using: &random)).dropLast(.random(in: 0...1, using: &random)))
                var time =
                    number < 2
                    ? 430
                    : Int.random(in: 0..<3, using: &random) == 0
                        ? .random(in: 1380...1500, using: &random) : .random(in: 400...560, using: &random)
                let start = time
                if number == 13 {
                    frequencies += "\(id),06:05:00,10:00:00,1500,\(Int.random(in: 0...1, using: &random))\n"
                }
                let calls = (direction == 0 ? way : way.reversed()).enumerated().map { index, stop in
                    time += .random(in: 3...6, using: &random)
                    return "s\(stop) \(index == 1 && way.count > 2 && number % 3 == 0 ? "-" : clock(time))"
                }
                let service = number < 2 ? "daily" : ["daily", "week", "may"].randomElement(using: &random) ?? ""
                trips.append(
                    "\(id),\(route),\(service),\(direction),\(number < 13 ? "k\(blocks.block(from: start, to: time))" : id): \(calls.joined(separator: " "))"
                )
            }
        }
        let stops = (0..<8).map { "s\($0),Stop \($0),\(52.5 + Double($0 % 5) / 100),\(13.4 + Double($0 / 5) / 50)" }
        return TestFeed(
            trips: trips,
            files: [
                "stops.txt": (["stop_id,stop_name,stop_lat,stop_lon"] + stops).joined(separator: "\n"),
                "calendar.txt": TestFeed.calendar(
                    "daily,1,1,1,1,1,1,1,20260101,20261231", "week,1,1,1,1,1,0,0,20260101,20261231",
                    "may,1,0,1,0,1,1,0,20260501,20260531"),
                "calendar_dates.txt": "service_id,date,exception_type\nweek,20260514,2\nmay,20260517,1",
                "frequencies.txt": frequencies,
                "transfers.txt":
                    "from_stop_id,to_stop_id,from_trip_id,to_trip_id,transfer_type\ns2,s2,R0,S1,1\ns1,s1,R1,R0,3",
            ])
    }

    private static func edit(_ number: Int, using random: inout SeededGenerator) -> String {
        func pick(_ choices: String...) -> String { choices.randomElement(using: &random) ?? "" }
        let some =
            pick("", #", "days": "mon-wed""#, #", "direction": 1"#)
            + pick("", #", "between": "07:00-08:30""#, #", "between": "23:30-07:30""#)
        return pick(
            #"{"remove": {"stop": "s\#(pick("0", "1", "2", "4"))"\#(some)}}"#, #"{"remove": {"route": "2"\#(some)}}"#,
            #"{"headway": {"route": "\#(pick("1", "2", "1,2"))", "every": "\#(pick("7m", "25m"))"\#(some)}}"#,
            #"{"speed": {"route": "1", "factor": \#(pick("0.7", "1.3"))\#(pick("", #", "from": "s1", "to": "s3""#))\#(some)}}"#,
            #"{"add": {"name": "N\#(number)", "stops": ["s0", "52.52,13.45", "s7"], "speed_kmh": 25, "every": 40, "between": "07:00-25:00"}}"#
        )
    }

    /// Every question that takes a scenario, as JSON.
    private func answers(of database: TransitDatabase) throws -> [String] {
        let (day, at) = try (Day(parsing: "2026-05-11"), Moment(parsing: "2026-05-11 07:00"))
        var times: [TravelTime] = []
        try database.matrix(MatrixQuery(from: .stops, at: at)) { times.append($0) }
        let rows: [any Encodable] = try [
            database.departures(DepartureQuery(stop: "s2", at: at, within: .seconds(86_400), limit: 0)).rows,
            database.timetable(TimetableQuery(route: "1", serviceDate: day)).rows,
            database.plan(PlanQuery(from: "s0", to: "s7", at: at)).rows,
            database.reach(ReachQuery(from: "s5", within: .seconds(7200), at: at)).rows,
            times, database.routeStats(StatsQuery(on: day)).rows, database.segmentStats(StatsQuery(on: day)).rows,
            database.calendar().rows,
        ]
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        let views = [
            "trip_id || stop_id || ifnull(arrival_time, '') || ' ' || departure_seconds FROM stop_times",
            "trip_id || ' ' || ifnull(block_id, '') FROM trips", "trip_id || start_time || end_time FROM frequencies",
            "trip_id || date FROM trips JOIN service_days USING (service_id) WHERE date BETWEEN 20260511 AND 20260517",
        ]
        return try rows.map { String(decoding: try encoder.encode($0), as: UTF8.self) }
            + views.flatMap { try database.texts("SELECT \($0)") }
    }

    @Test(arguments: 0..<12) func eachAnswerIsThatOfTheExportedFeedWhichIsValid(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        let feeds = try TestDatabase(Self.feed(using: &random))
        var (edits, changed): ([String], TransitDatabase) = ([], feeds.database)
        while edits.count < 3 {
            let edit = Self.edit(edits.count, using: &random)
            do {
                changed = try feeds.under((edits + [edit]).joined(separator: ","))
                edits.append(edit)
            } catch let error as TransitError where error.code == .notFound {
                continue
            }
        }
        let handedOn = try changed.handedOn()
        #expect(try answers(of: changed) == answers(of: handedOn.database), "\(edits)")
        #expect(try answers(of: changed) != answers(of: feeds.database), "\(edits)")
        #expect(try changed.errorsOfExport() == [], "\(edits)")
    }

    /// The edited feed's keys then have gaps, and lie between those of two others.
    @Test(arguments: 0..<6) func aScenarioOfAScenarioEditsOnlyItsOwnFeed(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        let feed = Self.feed(using: &random)
        let (three, alone) = try (TestDatabase(feed, feed), TestDatabase(feed))
        try three.add(feed, named: "c")
        var changed = three.database
        for edit in [
            #""headway": {"route": "1", "every": "25m", "days": "mon-wed""#, #""remove": {"stop": "s2""#,
            #""speed": {"route": "2", "factor": 0.7"#, #""remove": {"route": "1", "between": "07:00-08:30""#,
        ] {
            changed = try changed.with(scenario: Scenario(json: #"{\#(edit), "feed": "b"}}"#))
            let stored = try alone.database.with(scenario: Scenario(json: "{\(edit)}}"))
            try stored.export(to: alone.folder["step.zip"], force: true)
            try alone.database.importFeed(from: alone.folder["step.zip"])
        }
        let untouched = try TestDatabase(feed)
        for (name, other) in [("a", untouched), ("b", alone), ("c", untouched)] {
            let export = try changed.handedOn(feed: name)
            for date in Self.dates {
                for route in ["1", "2"] {
                    #expect(try export.database.runs(of: route, on: date) == other.database.runs(of: route, on: date))
                }
            }
        }
    }

    /// The second scenario has every trip read into a draft and written again.
    @Test(arguments: 0..<4) func aScenarioThatChangesNothingChangesNoAnswer(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        let feeds = try TestDatabase(Self.feed(using: &random))
        for edits in ["", #"{"speed": {"route": "1,2", "factor": 1}}"#] {
            #expect(try answers(of: feeds.under(edits)) == answers(of: feeds.database))
        }
    }

    /// Held against the runs of each date, which know nothing of kinds of day.
    @Test(arguments: 0..<8) func aHeadwayHoldsOnEachDateAndLeavesAllOtherRuns(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        let feeds = try TestDatabase(Self.feed(using: &random))
        let changed = try feeds.under(
            #"{"headway": {"route": "1", "every": "10m", "between": "07:00-08:00", "days": "mon-sat"}}"#)
        for date in Self.dates {
            let (old, new) = try (feeds.database.runs(on: date), changed.runs(on: date))
            let kept = old.filter { date == "2026-05-17" || !$0.dropFirst(3).hasPrefix("07:") }
            let added = kept.reduce(into: new) { rest, run in rest.firstIndex(of: run).map { _ = rest.remove(at: $0) } }
            #expect(added.count == new.count - kept.count && added.count == (date == "2026-05-17" ? 0 : 12), "\(date)")
            #expect(try changed.runs(of: "2", on: date) == feeds.database.runs(of: "2", on: date))
        }
    }
}
