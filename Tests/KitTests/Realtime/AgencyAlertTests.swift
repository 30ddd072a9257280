import TestSupport
import Testing
import TransitKit

/// Feeds whose routes do not name their agency.
struct AgencyAlertTests {
    @Test(arguments: [("X", ["own"]), ("", ["own", "other"])])
    func anAlertForAnotherAgencyIsLeftOutWhereIDsTell(agencyID: String, headers: [String]) throws {
        let agency = "agency_id,agency_name,agency_url,agency_timezone\n\(agencyID),Example,https://example.org,UTC"
        let feeds = try TestDatabase(TestFeed(trips: "t1 A 8:00 C 8:10", replacing: ["agency.txt": agency]))
        let message = try Proto.snapshot(
            at: nil, [.alert("own", about: .informed(agency: "X")), .alert("other", about: .informed(agency: "Z"))]
        ).decoded()
        for query in [AlertQuery(stops: ["A"]), AlertQuery(routes: ["t"])] {
            #expect(try feeds.database.alerts(query, realtime: [message]).rows.compactMap(\.header) == headers)
        }
    }
}
