import Foundation
import TestSupport
import Testing

struct ScenarioCommandTests {
    private static let plan = """
        [{"remove": {"route": "U1"}},
         {"headway": {"route": "M5", "every": "5m", "between": "07:00-09:00"}},
         {"speed": {"route": "M5", "factor": 1.25}},
         {"add": {"name": "T1", "mode": "tram", "stops": ["westhafen", "52.51,13.44"], "speed_kmh": 20, "every": "10m",
                  "between": "06:00-22:00"}}]
        """
    private static let places =
        "id,lat,lon,jobs,people\nharbour,52.498,13.391,800,10\nmill,52.5085,13.414,150,20\ntower,52.4995,13.437,2400,40"
    private static let access =
        "matrix --from places.csv --at 2026-05-11T07:00 --opportunities jobs --cutoffs 30m --scenario plan.json --compare"

    private let shell: Shell
    private let temporary: TemporaryFolder

    init() throws {
        (shell, temporary) = try (Shell(fixture: "demo"), TemporaryFolder())
        try shell.folder.write("plan.json", Self.plan.utf8)
        try shell.folder.write("places.csv", Self.places.utf8)
    }

    @discardableResult private func transit(_ line: String) throws -> Outcome {
        try shell.script("transit \(line)", environment: ["TMPDIR": temporary.path])
    }

    @Test func everyCommandAnswersAsTheExportedFeedDoesAndStoresNothing() throws {
        let bytes = try shell.folder.read("transit.db")
        try transit("export plan.zip --scenario plan.json && transit import plan.zip --db plan.db").expectSuccess()
        let at = "--at 2026-05-11T07:00"
        for question in [
            "departures westhafen \(at)", "timetable M5 --date 2026-05-11", "plan westhafen 52.51,13.44 \(at)",
            "reach mill --within 30m \(at)", "matrix --from stops \(at)", "stats", "calendar --dates 2026-05",
        ] {
            let answer = try transit("\(question) --scenario plan.json").expectSuccess().output
            #expect(
                try answer == transit("\(question) --db plan.db").output && answer != transit(question).output,
                "\(question)")
        }
        #expect(
            try transit("diff --scenario plan.json").values("summary")
                == transit("diff default plan.zip").values("summary"))
        #expect(try shell.folder.read("transit.db") == bytes && temporary.names == [])
    }

    @Test func aComparisonHasEachFigureWithItsPastAndItsChange() throws {
        let routes = try transit("stats --scenario plan.json --compare")
        #expect(
            try routes.values("route_name", "trips", "trips_before", "trips_change") == [
                "F9 2 2 0", "M5 224 192 32", "U1 0 260 -260", "T1 192 0 192",
            ])
        let access = try transit("\(Self.access) --weight people")
        #expect(
            try access.values("from_id", "jobs_30m", "jobs_30m_before", "jobs_30m_change").first
                == "harbour 800 3350 -2550")
        #expect(access.errors.contains("By people, the mean of jobs_30m goes from"))
        #expect(
            try transit("\(Self.access) --weight people --summary --format csv").lines.last
                == "jobs_30m,people,2300.0,3350.0,-1050.0,0.0,70.0,0.0")
    }

    @Test func faultsSayWhatToDo() throws {
        try shell.folder.write("wrong.json", #"[{"headway": {"route": "M5", "evry": "5m"}}]"#.utf8)
        try transit("stats --scenario wrong.json").expectFailure(
            1, saying: #"wrong.json, edit 1 (headway): unknown key "evry""#, #"Did you mean "every"?"#)
        try transit("stats --compare").expectFailure(2, saying: "--compare needs --scenario")
        try transit("\(Self.access) --weight poeple").expectFailure(1, saying: "poeple")
        try transit("diff default").expectFailure(2, saying: "NEW")
    }

    @Test(arguments: [SIGTERM, SIGKILL]) func aCopyDoesNotOutlastASignal(signal: Int32) throws {
        let job = try shell.start(
            ["departures", "westhafen", "--scenario", "plan.json", "--watch", "--format", "jsonl"],
            environment: ["TMPDIR": temporary.path])
        try job.wait {
            temporary.names.contains { FileManager.default.fileExists(atPath: temporary["\($0)/transit.db"]) }
        }
        job.send(signal)
        _ = try job.wait()
        // No process can answer SIGKILL, so it is the next one that clears up.
        if signal == SIGKILL { try transit("stats --scenario plan.json").expectSuccess() }
        #expect(temporary.names == [])
    }
}
