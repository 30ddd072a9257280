import Foundation
import TestSupport
import Testing
import TransitKit

struct RememberedSourceTests {
    let feeds: TestDatabase

    init() throws {
        feeds = try TestDatabase(.realtime)
    }

    @Test(arguments: [
        "?api_key=hunter2", "?a=1&Token=hunter2", "?id=hunter2-0123456789abcdef", "?hunter2-0123456789abcdef",
        "?key=hunter2$TRANSIT_KEY", "?key=$HUNTER2", "/${hunter2}/x", "#access_token=hunter2",
    ])
    func aKeyInAURLIsRefusedAndNotQuoted(tail: String) throws {
        try expectRefusal("https://example.org/live\(tail)")
    }

    @Test func soIsOneInTheUserInfoOrAHeader() throws {
        try expectRefusal("https://me:hunter2@example.org/live")
        try expectRefusal("https://me:hunter2/x@example.org/live")
        try expectRefusal("https://hunter2@example.org/live")
        try expectRefusal("https://hunter2:@example.org/live")
        for value in ["hunter2", "Bearer hunter2", "hunter2 $TRANSIT_KEY", "$HUNTER2", "$TRANSIT_KEY\nX: hunter2"] {
            try expectRefusal("https://example.org/live", headers: ["Authorization": value])
        }
    }

    private func expectRefusal(_ url: String, headers: [String: String] = [:]) throws {
        let error = try #require(throws: TransitError.self) {
            try feeds.database.rememberRealtimeSources([url], headers: headers)
        }
        #expect(error.code == .invalidArgument && !error.description.lowercased().contains("hunter2"))
        #expect(try feeds.database.realtimeSources().rows == [])
    }

    @Test func variablesAndPlainValuesAreKeptAsTyped() throws {
        let urls = [
            "https://me:$TRANSIT_A@example.org/live?agency=SF&key=${TRANSIT_B}&$format=pb",
            "https://example.org/${TRANSIT_A}/get?file=trip_updates_v2.pb",
        ]
        let headers = ["Authorization": "Bearer $TRANSIT_A", "Accept": "application/x-protobuf"]
        try feeds.database.rememberRealtimeSources(urls, headers: headers)
        let expected = urls.map { RealtimeSource(feed: "default", source: $0, headers: headers) }
        #expect(try feeds.database.realtimeSources().rows == expected)
        #expect(try feeds.database.forgetRealtimeSources() == expected)
        #expect(try feeds.database.realtimeSources().rows == [])
    }

    @Test func aReadingKeepsTheLastGoodMessageAndSaysThatItIsOld() async throws {
        let now = Int(Date().timeIntervalSince1970)
        let message = Proto.snapshot(at: now - 100, [.update(.trip("T"), delay: 60)]).bytes
        let server = try TestServer(.init(503), .init(body: message), .init(503))
        try await feeds.database.rememberRealtimeSources([server.url("/")])
        var reading = try await feeds.database.readRealtimeSources()
        var states: [String] = []
        for _ in 0..<3 {
            let board = try await feeds.database.departures(DepartureQuery(stop: "A"), realtime: reading.messages)
            states.append(
                "\(reading.freshness(given: board.report)) \(reading.messages.count) \(reading.failures.count)")
            if states.count < 3 { try await reading.refresh() }
        }
        #expect(states == ["missing 0 1", "live 1 0", "old 1 1"])
        #expect(reading.ageSeconds() ?? 0 >= 100)
    }

    @Test func aSourceIsReadOnceAndMatchedOnlyAgainstItsOwnFeeds() async throws {
        for name in ["second", "third"] { try feeds.add(.realtime, named: name) }
        let alert = Proto.alert("closed", about: .informed(stop: "A"))
        let server = try TestServer(
            .init(body: Proto.snapshot(at: may11(8), [.update(.trip("T"), delay: 60), alert]).bytes))
        let down = try TestServer(.init(503))
        try await feeds.database.rememberRealtimeSources([server.url("/"), down.url("/")], feed: "second")
        let reading = try await feeds.database.readRealtimeSources()
        #expect(reading.failures.map(\.code) == [.inputOutput])
        let query = DepartureQuery(stop: "A", at: .unixTime(may11(8)), within: .seconds(600))
        let board = try await feeds.database.departures(query, realtime: reading.messages)
        #expect(board.rows.filter { $0.status == .live }.map(\.feed) == ["second"])
        #expect(board.alerts.map(\.feed) == ["second"])

        try await feeds.database.rememberRealtimeSources([server.url("/")], feed: "third")
        #expect(try await feeds.database.readRealtimeSources().messages.count == 1)
        #expect(server.requests.count == 2)
        await #expect(throws: TransitError.self) { try await feeds.database.forgetRealtimeSources() }
    }
}
