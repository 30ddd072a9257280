import Foundation
import TestSupport
import Testing

@Suite struct APITests {
    private static let at = "2026-05-11T08:00"

    let shell: Shell
    let server: ServeJob

    init() throws {
        shell = try Shell(fixture: "demo")
        try shell.transit("save", "home", "west").expectSuccess()
        server = try ServeJob(in: shell)
    }

    /// For each command, its parameters, and the fields that its rows are said to have.
    private func description() throws -> [String: (parameters: Set<String>, fields: Set<String>)] {
        func find(_ value: Any?, _ keys: String...) -> Any? { keys.reduce(value) { ($0 as? [String: Any])?[$1] } }
        let paths = try #require(find(try server.get("openapi.json").json, "paths") as? [String: Any])
        return try paths.reduce(into: [:]) { commands, path in
            let parameters = try #require(find(path.value, "get", "parameters") as? [[String: Any]])
            let row = find(path.value, "get", "responses", "200", "content", "application/json", "schema", "items")
            let kinds = find(row, "anyOf") as? [Any] ?? [row as Any]
            commands[String(path.key.dropFirst("/api/".count))] = (
                Set(parameters.compactMap { $0["name"] as? String }),
                Set(kinds.flatMap { (find($0, "properties") as? [String: Any] ?? [:]).keys })
            )
        }
    }

    @Test func aReplyIsWhatTheCommandWritesAndIsDescribed() throws {
        let questions = [
            ("departures?stop=u+g%C3%B6rli&stop=@home&at=\(Self.at)", "departures --stop 'u görli' --stop @home AT"),
            ("departures?stop=west&to=star&at=\(Self.at)&arrivals=false", "departures west --to star AT"),
            (
                "departures?near=52.4993,13.419&at=\(Self.at)&format=table",
                "departures 52.4993,13.419 AT --format table"
            ),
            ("plan?from=@home&to=pier&at=\(Self.at)&stops", "plan @home pier AT --stops"),
            ("plan?from=@home&to=pier&at=\(Self.at)&legs=true", "plan @home pier AT --legs"),
            ("reach?from=west&within=20m&at=\(Self.at)", "reach west --within 20m AT"),
            ("reach?from=west&bands=10m&at=\(Self.at)", "reach west --bands 10m AT"),
            ("matrix?from=stops&to=stops&at=\(Self.at)", "matrix --from stops AT"),
            ("search?words=u&words=west&stations=1", "search u west --stations"),
            ("search?words=--help&format=csv", "search --format csv -- --help"),
            ("stops-near?lat=52.4993&lon=13.419", "stops-near 52.4993 13.419"),
            ("stops-in?edge=52,13,53,14&format=geojson", "stops-in 52 13 53 14 --format geojson"),
            ("stops?fields=stop_name&format=jsonl&", "stops --fields stop_name --format jsonl"),
            ("routes?with-stops", "routes --with-stops"), ("routes?format=svg", "routes --format svg"),
            ("trip?trip_id=f9-out&date=2026-05-11", "trip f9-out --date 2026-05-11"),
            ("timetable?route=u1&date=2026-05-11&limit=3", "timetable u1 --date 2026-05-11 --limit 3"),
            ("stats?by=stop&date=2026-05-11", "stats --by stop --date 2026-05-11"),
            ("calendar?dates=2026-05-11", "calendar --dates 2026-05-11"),
            ("diff?old=default&new=default", "diff default default"),
            ("feeds", "feeds"), ("saved", "saved"), ("schema?table=stops", "schema stops"),
        ]
        let description = try description()
        for (query, line) in questions {
            let reply = try server.get("api/\(query)")
            let outcome = try shell.script("transit " + line.replacing("AT", with: "--at \(Self.at)")).expectSuccess()
            #expect(reply.status == 200 && reply.body == outcome.output, "\(query)")
            guard reply.headers["content-type"] == "application/json" else { continue }
            let described = try #require(description[String(query.prefix { $0 != "?" })]).fields
            #expect(try Set(reply.rows.flatMap(\.keys)).subtracting(described) == [], "\(query)")
        }
        #expect(server.job.errors.isEmpty)
    }

    @Test func anErrorIsTheCommandsOwn() throws {
        let failures = [
            ("departures?stop=u", "departures u", 409), ("departures?stop=@work", "departures @work", 404),
            ("departures?stop=west&at=25:61", "departures west --at 25:61", 400), ("plan?from=west", "plan west", 400),
            ("stops?limt=1", "stops --limt 1", 400), ("stops?limit=1&limit=2", "stops --limit 1 --limit 2", 400),
        ]
        for (query, line, status) in failures {
            let reply = try server.get("api/\(query)")
            #expect(try reply.status == status && reply.body == shell.script("transit \(line) --errors json").errors)
        }
        for query in ["search", "search?words=%FF", "search?words=a%00b", "stops?stations=perhaps", "stops-near?lon=1"]
        {
            #expect(try server.get("api/\(query)").status == 400, "\(query)")
        }
        #expect(
            try server.get("api/search?words=" + String(repeating: "a", count: 8001)).body.contains("limit_exceeded"))
        #expect(try server.get("api/search?words=nowhere&fail-if-empty").status == 404)
    }

    @Test func notesComeInAHeaderEachTime() throws {
        func notes(_ query: String) throws -> [String] {
            let reply = try server.get("api/\(query)")
            guard let header = reply.headers["transit-notes"] else { return [] }
            #expect(header.allSatisfy { $0.isASCII })
            let notes = try #require(reply.json(inHeader: "transit-notes") as? [[String: Any]])
            return notes.map { "\($0["kind"] ?? ""): \($0["message"] ?? "")" }
        }
        let guess = try shell.transit("departures", "gorlitzr tor", "--limit", "1").errors
        try #require(guess.contains("Görlitzer"))
        for limit in 1...2 {
            #expect(try notes("departures?stop=gorlitzr+tor&limit=\(limit)") == ["note: \(guess.dropLast())"])
        }
        #expect(try notes("departures?stop=gorlitzr+tor&limit=1&quiet") == [])
        #expect(
            try notes("stops-in?edge=52,13,53,14&at=8am&quiet") == [
                "warning: --at has no effect without --served-within"
            ])
        #expect(server.job.errors.isEmpty)
    }

    @Test func noRequestNamesAFileOrWrites() throws {
        let source = try TestServer(.init(404))
        try shell.folder.write("points.csv", "id,lat,lon\na,52.5,13.4\n".utf8)
        try shell.folder.write("header", "X-Key: abc\n".utf8)
        let refused = [
            "db=transit.db", "user", "realtime=\(source.url())", "header=@header", "watch", "timeout=1s", "help",
            "db%3Dtransit.db", "-db=transit.db",
        ]
        let others = [
            "matrix?from=points.csv", "matrix?from=stops&to=points.csv", "matrix?from=-", "stats?covering=points.csv",
            "stats?area=points.csv", "stats?scenario=points.csv", "diff?scenario=points.csv",
            "diff?old=default&new=\(Repository.fixture("demo"))", "diff?old=\(source.url())&new=default",
        ]
        for query in refused.map({ "departures?stop=west&\($0)" }) + others {
            #expect(try server.get("api/\(query)").status == 400, "\(query)")
        }
        for command in ["sql", "save", "import", "export", "validate", "realtime", "serve", "help", "../transit.db"] {
            #expect(try server.get("api/\(command)").status == 404, "\(command)")
        }
        let post = try server.visitor().ask("/api/stops", method: "POST", headers: ["Content-Length": "1000000000"])
        #expect(try post.reply().status == 405 && source.requests.isEmpty)
    }

    /// A new command is a 404 until it is made a `ReadingCommand`, which this is the reminder of.
    @Test func aCommandIsServedUnlessItWritesOrIsNotAboutWhatIsStored() throws {
        let unserved: Set<String> = [
            "find", "import", "validate", "update", "export", "remove", "save", "forget", "realtime", "record",
            "import-streets", "remove-streets", "sql", "compact", "serve", "help", "completions", "manual",
        ]
        let all = try shell.transit("--help").lines.compactMap { $0.prefixMatch(of: /\s\s([a-z-]+)  +[A-Z]/)?.1 }
        #expect(try Set(all.map(String.init)).subtracting(unserved) == Set(description().keys))
    }

    /// A new placeholder is refused until it is listed as harmless, which this is the reminder of.
    @Test func anOptionIsOfferedUnlessItNamesAFileOrIsAboutTheProcess() throws {
        let unoffered: Set<Substring> = [
            "user", "errors", "help", "watch", "progress", "header", "timeout", "max-time", "retries", "max-size",
            "encoding", "timezone", "compare", "weight", "summary",
        ]
        for (command, described) in try description() {
            for line in try shell.transit(command, "--help").lines {
                guard let option = line.prefixMatch(of: /\s\s--([a-z-]+)( \S+)?/) else { continue }
                let namesFile = option.2?.contains(/FILE|PATH|URL|SOURCE|DIR|FOLDER/) == true
                guard command != "matrix" || !["from", "to"].contains(option.1) else { continue }
                #expect(
                    described.parameters.contains(String(option.1)) == !(namesFile || unoffered.contains(option.1)),
                    "\(command) --\(option.1)")
            }
        }
    }

    @Test func everyFileOfThePageIsServedUnderAStrictPolicy() throws {
        let folder = "\(Repository.root)/Sources/CTransitAssets/page"
        for name in try FileManager.default.contentsOfDirectory(atPath: folder) {
            let reply = try server.get(name == "index.html" ? "" : name)
            #expect(try reply.body == String(contentsOfFile: "\(folder)/\(name)", encoding: .utf8), "\(name)")
            #expect(
                reply.headers["content-security-policy"]?.hasPrefix("default-src 'none'; script-src 'self'") == true)
        }
        #expect(try server.get("page.css").status == 404)
        #expect(try server.get("api/stops?format=html").headers["content-security-policy"]?.contains("sandbox") == true)
    }

    @Test func aNewImportIsSeenAndASignalEndsItCleanly() throws {
        #expect(try server.get("api/departures?stop=Alder").status == 404)
        try shell.transit("import", TestFeed().write(in: shell.folder), "--name", "second").expectSuccess()
        #expect(try server.get("api/departures?stop=Alder").status == 200)
        // On a command line, this one hands signals back.
        #expect(try server.get("api/diff?old=default&new=second").status == 200)
        let idle = try server.visitor()
        server.job.send(SIGTERM)
        let outcome = try server.job.wait()
        #expect(try outcome.status == 0 && outcome.errors.isEmpty && idle.rest().isEmpty)
    }
}
