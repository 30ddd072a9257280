import TestSupport
import Testing

/// What a comparison, and a command that does one thing, say to people.
struct MemoTests {
    private let shell: Shell

    /// The new release follows on the old one. It lacks route 1, which alone served Birch, and its fare is higher.
    init() throws {
        func feed(on dates: String, price: Int, trips: String, stopTimes: String) -> TestFeed {
            TestFeed([
                "routes.txt": "route_id,route_short_name,route_type\nR,1,3\nS,2,0",
                "trips.txt": "route_id,service_id,trip_id\nS,all,d\n\(trips)",
                "stop_times.txt": TestFeed.stopTimes("d,12:00:00,12:00:00,A,1", "d,12:30:00,12:30:00,C,2", stopTimes),
                "calendar.txt": TestFeed.calendar("all,1,1,1,1,1,1,1,\(dates)"),
                "fare_attributes.txt": "fare_id,price,currency_type,transfers\nf,\(price),EUR,0",
            ])
        }
        let calls = "a,08:00:00,08:00:00,A,1\na,08:10:00,08:10:00,B,2\na,08:20:00,08:20:00,C,3"
        shell = try Shell(feed(on: "20260504,20260531", price: 2, trips: "R,all,a", stopTimes: calls))
        _ = try feed(on: "20260601,20260614", price: 3, trips: "", stopTimes: "").write(in: shell.folder, as: "new")
    }

    @Test func aMemoSaysWhatRidersWillNotice() throws {
        let lines = try shell.transit("diff", "default", "new", "--format", "markdown").lines
        let expected = [
            "- **Stops**: 3 changed (1 with no service left, 1 with fewer departures, 2 with other routes)",
            "- **Dates**: 28 that only the old release covers, 14 that only the new release covers",
            "- **1 stop of 1**: Birch",
            "- **Any ride (changed)**: Now: 3 EUR, paid on board, no transfers. Before: 2 EUR, paid on board, no transfers.",
        ]
        #expect(expected.filter { !lines.contains($0) } == [])
        #expect(lines.contains { $0.wholeMatch(of: /\| Weekday +\| Trips \| +2 \| +1 \| +-1 .*/) != nil })
    }

    @Test func aProposalsMemoIsTitledForTheAgency() throws {
        try shell.folder.write("plan.json", #"[{"remove": {"route": "1"}}]"#.utf8)
        let memo = try shell.transit("diff", "--scenario", "plan.json", "--format", "markdown")
        #expect(memo.lines.first == "## Changes to Example proposed in plan.json")
    }

    @Test(arguments: [
        ("import new --name next", "Imported \"next\" in "),
        ("export out.zip", "Wrote the feed \"default\" to out.zip."),
        ("remove default", "Removed the feed \"default\"."), ("calendar", "Mon 2026-05-04: 2 trips | "),
        ("diff default new --by fare", "Any ride changed: Now: 3 EUR"),
        ("diff default new --by network", "Weekday: 2 → 1 trip | "),
    ])
    func aLineIsInWords(command: String, start: String) throws {
        let lines = try shell.script("transit \(command) --format line").expectSuccess().lines
        #expect(lines.count == 1 && lines[0].hasPrefix(start))
    }
}
