import TestSupport
import Testing

struct FareCommandTests {
    private let shell: Shell

    init() throws {
        shell = try Shell(fixture: "fares")
    }

    private func lines(_ command: String) throws -> [String] {
        try shell.script("\(command) --at '2026-05-11 08:00' --format csv").expectSuccess().lines
    }

    @Test func aJourneyHasItsTickets() throws {
        let filter =
            "'.[0] | [.fare_amount, .fare_currency, .fare_rider, .fare_medium, (.tickets[] | .id, .price, .legs)]'"
        let outcome = try shell.script("transit plan harbour airport --at '2026-05-11 08:00' | jq -c \(filter)")
        #expect(outcome.lines == [#"[4.2,"EUR","Adult","City Card","bus",2.2,[0],"upgrade",2,[1]]"#])
    }

    @Test func legsAddUpToTheirJourney() throws {
        #expect(try lines("transit plan harbour airport --legs --fields fare_amount") == ["fare_amount", "2.2", "2.0"])
    }

    @Test func aBoardHasFaresOnlyToADestination() throws {
        let board = "transit departures harbour --limit 1"
        #expect(try lines("\(board) --to centre --pay-with cash --fields fare_amount") == ["fare_amount", "2.8"])
        #expect(try !lines(board)[0].contains("fare"))
        try shell.transit("departures", "harbour", "--rider", "child").expectFailure(2, saying: "--to")
    }

    @Test func aHighestFareLimitsTheSums() throws {
        try shell.folder.write("places.csv", "id,lat,lon,jobs\nh,52.4,13.4,1\nc,52.5,13.4,10\na,52.7,13.4,100\n".utf8)
        let matrix = "transit matrix --from places.csv --opportunities jobs --cutoffs 2h --limit 1 --fields jobs_120m"
        #expect(try lines("\(matrix) --max-fare 4.19") == ["jobs_120m", "11"])
        #expect(try lines("\(matrix) --max-fare 4.20") == ["jobs_120m", "111"])
        #expect(try lines("\(matrix) --max-fare 2 --rider child") == ["jobs_120m", "111"])
    }

    @Test func anUnknownNameListsTheKnownOnes() throws {
        let outcome = try shell.transit("plan", "harbour", "airport", "--rider", "dog")
        #expect(outcome.status != 0 && outcome.errors.contains("Adult; Child"))
    }
}
