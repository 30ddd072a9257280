import TestSupport
import Testing
import TransitKit

/// What the commands ask of the kits, as an app would ask it.
struct PublicFaceTests {
    @Test func aQueryGivesOneAnswerInEveryForm() async throws {
        let feeds = try TestDatabase(TestFeed(trips: "t1 A 8:00 B 8:10"))
        let query = DepartureQuery(stop: "A", at: try Moment(parsing: "2021-06-01 07:55"), limit: 1)
        let blocking = try await feeds.database.perform { try $0.departures(query) }
        let plain = try await feeds.database.departures(query)
        let live = try await feeds.database.perform { try $0.board(query, realtime: []) }
        #expect(blocking.rows.map(\.tripID) == ["t1"] && plain == blocking)
        #expect(live.answer.rows.map(\.scheduled) == blocking.rows && live.subject?.stopNames == ["Alder"])
    }

    @Test func aCursorHasItsColumnsWithoutRows() throws {
        let feeds = try TestDatabase(TestFeed())
        let found: [String] = try feeds.database.withRows(of: SQLQuery("SELECT 1 AS a, 2 AS a WHERE 0")) { cursor in
            try cursor.next() == nil ? cursor.columns : []
        }
        #expect(found == ["a", "a_2"])
    }

    @Test func anAppCanAskWhichStopWasMeant() throws {
        let stops = "stop_id,stop_name,stop_lat,stop_lon\nA,Mill,52.5,13.4\nB,Mill,52.6,13.4\nC,Cedar,52.7,13.4\n"
        let feeds = try TestDatabase(TestFeed(["stops.txt": stops]))
        let error = #expect(throws: TransitError.self) { try feeds.database.position(ofStop: "Mill") }
        let question = try #require(error?.question)
        var settings = QuerySettings()
        settings.chosenStopIDs[question.text] = question.choices.first { $0.stopIDs == ["B"] }?.stopIDs
        #expect(try feeds.database.with(settings: settings).position(ofStop: "Mill").latitude == 52.6)
    }
}
