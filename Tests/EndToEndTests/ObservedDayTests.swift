import Foundation
import TestSupport
import Testing

/// On the recorded morning `T` is seen at only two stops, `U` is cancelled, `back` passes D, `loop` is cut short, one
/// run of `exact` is late, and there is an extra trip. Nothing else is seen.
struct ObservedDayTests {
    private static let date: String = "--date 2026-05-11"

    private let shell: Shell

    init() throws {
        shell = try Shell(.realtime)
        for now in stride(from: may11(7, 55), through: may11(12, 40), by: 240) {
            try shell.folder.write("saved/\(now).pb", Proto.snapshot(at: now, Self.news(at: now)).bytes)
        }
        try transit("record saved").expectSuccess()
    }

    private static func news(at now: Int) -> [Proto] {
        func near(_ trip: Proto, _ times: [Int: Int], skipping: [Proto] = []) -> [Proto] {
            let stops = times.filter { (now + 1...now + 240).contains($0.value) }.map { sequence, time in
                Proto.stop(sequence: sequence, arrival: .event(time: time), departure: .event(time: time))
            }
            // What comes after is unknown, where otherwise the delay would hold.
            let rest = times.filter { (now + 1...now + 240).contains($0.value) && $0.key >= 10 }.keys.map {
                Proto.stop(sequence: $0 + 10, kind: .noData)
            }
            return stops.isEmpty
                ? [] : [Proto().message(3, Proto().message(1, trip).messages(2, skipping + stops + rest))]
        }
        let extra = Proto.update(
            .trip("extra", route: "R", kind: .new), .stop("A", departure: .event(time: may11(11, 1))),
            .stop("E", arrival: .event(time: may11(11, 5))))
        var news = near(.trip("T"), [20: may11(8, 25), 40: may11(8, 35)])
        news += near(.trip("back"), [1: may11(9, 2)])
        news += near(.trip("back"), [3: may11(9, 18)], skipping: [.stop(sequence: 2, kind: .skipped)])
        news += near(.trip("loop"), [1: may11(10, 1), 2: may11(10, 12)])
        news += near(.trip("exact", start: "12:20:00"), [1: may11(12, 23), 2: may11(12, 34)])
        if now < may11(9) { news.append(.update(.trip("U", kind: .cancelled))) }
        if (may11(10, 14)..<may11(10, 30)).contains(now) { news.append(.update(.trip("loop", kind: .cancelled))) }
        return (may11(10, 55)..<may11(11, 5)).contains(now) ? news + [extra] : news
    }

    @discardableResult
    private func transit(_ line: String) throws -> Outcome {
        try shell.transit(line.split(separator: " ").map(String.init))
    }

    private func calls(of trip: String) throws -> [String] {
        try transit("trip \(trip) \(Self.date) --observed").rows().map { row in
            let clock = (row["expected_at"] as? String)?.dropFirst(11).prefix(5) ?? "∅"
            return "\(row["status"] ?? "") \(clock) \((row["delay_seconds"] as? Int).map(String.init) ?? "∅")"
        }
    }

    @Test func whatWasNotSeenHasNoDelayAndTimesNeverFall() throws {
        #expect(
            try calls(of: "T") == [
                "estimated 08:16 ∅", "live 08:25 900", "estimated 08:30 ∅", "live 08:35 300", "estimated 08:45 ∅",
            ])
        #expect(try calls(of: "night") == ["scheduled ∅ ∅", "scheduled ∅ ∅"])
        #expect(try Set(calls(of: "U")) == ["cancelled ∅ ∅"])
        #expect(try calls(of: "back") == ["live 09:02 120", "skipped ∅ ∅", "live 09:18 -120"])
        #expect(try calls(of: "loop") == ["live 10:01 60", "live 10:12 120", "skipped ∅ ∅", "skipped ∅ ∅"])
        #expect(try calls(of: "extra") == ["added 11:01 ∅", "added 11:05 ∅"])
        #expect(try transit("stats --observed").expectSuccess().errors.contains("4 seen, 2 cancelled, and 6 not seen"))
    }

    @Test(arguments: [
        "stats --by route", "stats --by stop", "stats --by segment", "stats --by hour",
        "plan --from A --to E --at 2026-05-11T08:05 --fields departs_at,arrives_at",
        "reach --from E --within 2h --at 2026-05-11T09:01", "matrix --from stops --at 2026-05-11T08:00 --window 3h",
    ])
    func aQuestionHasTheAnswerOfTheExportedDay(question: String) throws {
        try transit("export day.zip --observed \(Self.date)").expectSuccess()
        try transit("import day.zip --db day.db").expectSuccess()
        let line = "\(question)\(question.hasPrefix("stats") ? " \(Self.date)" : "") --format csv"
        let observed = try transit("\(line) --observed").expectSuccess().output
        #expect(try observed == transit("\(line) --db day.db").output)
        #expect(try observed != transit(line).output)
    }

    @Test func theExportedDayIsValidAndHasTheTimesOfItsTimetables() throws {
        try transit("export day.zip --observed \(Self.date)").expectSuccess()
        #expect(try !transit("validate day.zip").values("severity").contains("error"))
        try transit("import day.zip --db day.db").expectSuccess()
        for question in ["timetable 1", "timetable 9", "timetable 10", "departures A", "departures F"] {
            let ran = try transit("\(question) \(Self.date) --observed").rows()
                .filter { !["cancelled", "skipped"].contains($0["status"] as? String) }
                .compactMap { $0["expected_at"] as? String ?? $0["departs_at"] as? String }
            #expect(try ran == transit("\(question) \(Self.date) --db day.db").values("departs_at"), "\(question)")
        }
        #expect(try transit("departures A --date 2026-05-12 --db day.db").rows().isEmpty)
    }

    /// One edition has other ids for the same service, and the other begins only after the recorded date.
    @Test(arguments: ["20200101", "20260601"]) func aNewFeedChangesNoAnswer(firstDate: String) throws {
        let questions = [
            "departures Alder \(Self.date) --observed --fields route_name,departs_at,status,expected_at",
            "stats --by network --observed --compare --fields trips,trips_before,revenue_hours,revenue_hours_before",
            "plan --from Alder --to Elm --at 2026-05-11T08:05 --observed --fields departs_at,arrives_at",
        ]
        let before = try questions.map { try transit($0).expectSuccess().output }
        var feed = TestFeed.realtime
        for name in ["stops.txt", "routes.txt", "trips.txt", "stop_times.txt"] {
            let text = String(decoding: feed.files[name] ?? [], as: UTF8.self)
            feed.files[name] = Array(text.replacing(/(?m)(^|,)([ATUR])(?=,)/) { "\($0.1)new-\($0.2)" }.utf8)
        }
        feed.files["calendar.txt"] = Array(TestFeed.calendar("daily,1,1,1,1,1,1,1,\(firstDate),20991231").utf8)
        try shell.transit("import", feed.write(in: shell.folder), "--force").expectSuccess()
        #expect(try questions.map { try transit($0).output } == before)
        try transit("export day.zip --observed \(Self.date)").expectSuccess()
        #expect(try !transit("validate day.zip").values("severity").contains("error"))
    }

    @Test func whatRanIsComparedAndDrawnBesideThePlan() throws {
        let routes = try transit("stats --observed --compare --route 1")
        #expect(try routes.values("trips", "trips_before") == ["3 3"] && routes.errors.contains("2026-05-11"))
        let matrix = try transit("matrix --from stops --at 2026-05-11T08:00 --observed --compare")
        #expect(
            try matrix.values("from_id", "to_id", "travel_seconds", "travel_seconds_before").contains("A E 2700 2400"))
        let chart = try transit("timetable 1 \(Self.date) --observed --format svg").expectSuccess().output
        #expect([">planned<", ">observed<", ">cancelled<"].allSatisfy(chart.contains))
        let grid = try transit("timetable 1 \(Self.date) --observed --format table").expectSuccess().output
        #expect(grid.contains("~08:16") && grid.contains(" 08:25") && !grid.contains("08:55"))
    }

    @Test(arguments: [
        ("departures A --observed --date 2026-05-13", 1, "recorded date: 2026-05-11"),
        ("plan --from A --to E --observed --at 2026-05-09T08:00", 1, "nothing was recorded on 2026-05-09"),
        ("stats --observed --date sunday", 1, "2026-05-11"),
        ("stats --observed --history none.db", 1, "transit record"),
        ("stats --observed --history saved", 1, "--history"), ("export day.zip --observed", 2, "--date"),
        ("departures A --observed --realtime saved", 2, "cannot be used"), ("serve --keep 9d", 2, "--record"),
        ("serve --record --listen 127.0.0.1:0", 1, "transit realtime"),
    ])
    func wrongUseSaysTheWayOut(line: String, status: Int32, advice: String) throws {
        try transit(line).expectFailure(status, saying: advice)
    }

    /// The only way to F is an extra trip on the 14th, and the only way back one on the 8th.
    @Test func aSearchHasEveryRecordedDateThatItReaches() throws {
        for (id, from, to, leaves) in [("out", "E", "F", may11(3 * 24 + 9)), ("home", "F", "E", may11(9 - 3 * 24))] {
            let extra = Proto.update(
                .trip(id, route: "R", kind: .new), .stop(from, departure: .event(time: leaves)),
                .stop(to, arrival: .event(time: leaves + 60)))
            try shell.folder.write("more/\(id).pb", Proto.snapshot(at: leaves + 60, [extra]).bytes)
        }
        try transit("record more").expectSuccess()
        let outward = "plan --from E --to F --at 2026-05-11T10:00 --max-walk 400m --observed"
        #expect(try transit(outward).errors.contains("the next leaves at 2026-05-14 09:00"))
        let out = try transit("\(outward) --horizon 4d")
        #expect(try out.values("arrives_at") == ["2026-05-14T09:01:00+02:00"])
        #expect(out.errors.contains("trips on 2026-05-14: 1 seen"))
        let home = try transit(
            "plan --from F --to E --arrive-by 2026-05-11T10:00 --max-walk 400m --horizon 4d --observed")
        #expect(try home.values("arrives_at") == ["2026-05-08T09:01:00+02:00"])

        for (question, field, value) in [
            ("reach --from E --max-walk 400m", "stop_id", "F"), ("departures E", "trip_id", "out"),
            ("matrix --from stops", "to_id", "F"),
        ] {
            let outcome = try transit("\(question) --at 2026-05-11T15:00 --within 3d --observed")
            #expect(try outcome.values(field).contains(value), "\(question)")
            #expect(outcome.errors.contains("Nothing was recorded on 2026-05-12 to 2026-05-13"), "\(question)")
        }
    }

    @Test func aJourneyOnADateThatWasNotRecordedSaysSo() throws {
        let note = "Nothing was recorded on 2026-05-12, so the timetable stands in."
        #expect(
            try transit("plan --from A --to E --at 2026-05-11T20:00 --max-walk 400m --observed").errors.contains(note))
        #expect(try !transit("plan --from E --to C --at 2026-05-11T08:50 --observed").errors.contains(note))
    }

    @Test func anExtraTripWithOneKnownStopIsNotBlamedOnTheFeed() throws {
        let ending = Proto.update(.trip("ending", route: "R", kind: .new), .stop("E", arrival: .event(time: may11(12))))
        try shell.folder.write("ending.pb", Proto.snapshot(at: may11(12), [ending]).bytes)
        try transit("record ending.pb").expectSuccess()
        let notes = try transit("stats --observed").expectSuccess().errors
        #expect(notes.contains("4 seen") && !notes.contains("Left out"))
    }

    @Test func aFeedUnderAnotherNameIsToldOfTheRecordedOne() throws {
        try transit("import feed --name renamed --db other.db").expectSuccess()
        try transit("stats --observed \(Self.date) --db other.db --history transit.history.db")
            .expectFailure(1, saying: "has only \"default\"")
    }

    @Test func theServerAnswersFromItsHistory() throws {
        try FileManager.default.moveItem(atPath: shell.folder["transit.history.db"], toPath: shell.folder["past.db"])
        let server = try ServeJob(in: shell, "--history", "past.db")
        for (path, line) in [
            ("punctuality?by=route", "punctuality --by route"),
            ("departures?stop=A&date=2026-05-11&observed", "departures A \(Self.date) --observed"),
        ] {
            #expect(try server.get("api/\(path)").body == transit("\(line) --history past.db").expectSuccess().output)
        }
        #expect(try server.get("api/stats?observed&date=2026-05-13").status == 404)
    }
}
