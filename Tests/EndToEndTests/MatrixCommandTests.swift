import Foundation
import TestSupport
import Testing

@Suite struct MatrixCommandTests {
    let shell: Shell
    let at = "--at 2026-05-11T07:55"

    init() throws {
        shell = try Shell(TestFeed())
        try shell.folder.write("p.csv", "id,lat,lon,jobs\na,52.5,13.4,1\nb,52.51,13.4,2.5\nfar,52.6,13.4,4\n".utf8)
    }

    @Test func rowsGoToTheOutputAndPointsOffTheNetworkToTheErrors() throws {
        let outcome = try shell.script("transit matrix --from - \(at) --window 4m --percentiles 25 --format csv <p.csv")
        #expect(
            try outcome.expectSuccess().lines == [
                "from_id,to_id,travel_seconds,p25_seconds", "a,a,0,0", "a,b,780,720", "b,a,890,890", "b,b,0,0",
                "far,far,0,0",
            ])
        #expect(outcome.errors == "warning: 1 origin with no stop within the --max-walk of 1.5 km: far\n")
    }

    @Test func opportunitiesGiveARowForEachOriginOrAMap() throws {
        let line = "transit matrix --from stops --to p.csv \(at) --opportunities jobs --cutoffs 10m,1h"
        #expect(
            try shell.script("\(line) --format csv").lines.prefix(2) == [
                "from_id,lat,lon,jobs_10m,jobs_60m", "A,52.5,13.4,1,3.5",
            ])
        #expect(try shell.script("\(line) --format svg").expectSuccess().output.contains("Access to jobs"))
    }

    @Test func aFeedThatMissesTheWindowIsWarnedOfInSpiteOfQuiet() throws {
        let old = TestFeed(["calendar.txt": TestFeed.calendar("daily,1,1,1,1,1,1,1,20200101,20201231")])
        try shell.transit("import", old.write(in: shell.folder), "--name", "old").expectSuccess()
        let warning = "warning: feed \"old\" adds no rides on 2026-05-11: it runs from 2020-01-01 to 2020-12-31\n"
        for question in ["matrix --from stops", "reach 52.5,13.4 --bands 30m"] {
            #expect(try shell.script("transit \(question) \(at) --quiet").expectSuccess().errors == warning)
            let errors = try shell.script("transit \(question) --at 2020-05-11T02:00 --quiet").errors
            #expect(errors.hasPrefix("warning: no ride fits"), "\(errors)")
        }
    }

    @Test func aTimeAloneIsOnATypicalWeekdayOnceTheFeedHasExpired() throws {
        let old = TestFeed(["calendar.txt": TestFeed.calendar("daily,1,1,1,1,1,1,1,20200101,20201231")])
        try shell.transit("import", old.write(in: shell.folder), "--name", "old").expectSuccess()
        try shell.folder.write("s.json", #"[{"speed": {"feed": "old", "factor": 2}}]"#.utf8)
        let (plain, compared) = ("--feed old", "--feed old --scenario s.json --compare")
        for options in [plain, compared] {
            let outcome = try shell.script("transit matrix --from p.csv --at 07:55 --quiet \(options)").expectSuccess()
            #expect(
                try outcome.output == shell.script("transit matrix --from p.csv --at 'weekday 07:55' \(options)").output
            )
            #expect(outcome.errors.hasPrefix("warning: feed \"old\" has expired") && outcome.errors.contains("weekday"))
        }
        #expect(try shell.script("transit matrix --from p.csv \(plain)").errors.contains("'weekday 07:00'"))
        try shell.script("transit matrix --from p.csv \(at) \(compared)").expectFailure(
            1, saying: "has expired", "--at 'weekday 07:00'")
    }

    @Test func swappedPositionsAreRefused() throws {
        try shell.folder.write("s.csv", "id,lon,lat\na,52.5,13.4\n".utf8)
        try shell.script("transit matrix --from s.csv \(at)").expectFailure(1, saying: "origins", "swapped")
        try shell.script("transit matrix --from p.csv --to s.csv \(at)").expectFailure(1, saying: "destinations")
    }

    @Test func aHorizonNamesTheColumnThatItShortens() throws {
        let line = "transit matrix --from p.csv \(at) --opportunities jobs --horizon 20m --format csv"
        #expect(try shell.script(line).lines.first == "from_id,lat,lon,jobs_20m")
    }

    @Test func aMapOfAccessSaysWhenAndCreditsItsStreets() throws {
        let demo = try Shell(fixture: "demo")
        try demo.transit("import-streets", Repository.fixture("streets/demo.osm.pbf")).expectSuccess()
        try demo.folder.write("p.csv", "id,lat,lon,jobs\na,52.498,13.391,1\n".utf8)
        let line = "transit matrix --from p.csv \(at) --window 5m --opportunities jobs --format svg"
        let map = try demo.script(line).expectSuccess().output
        #expect(map.contains("2026-05-11 at 07:55, and every minute for 5 min") && map.contains("OpenStreetMap"))
    }

    @Test func progressCountsOrigins() throws {
        let outcome = try shell.script("transit matrix --from stops \(at) --progress json").expectSuccess()
        #expect(outcome.errors.hasSuffix(#""origins":3}"# + "\n"))
    }

    @Test(arguments: [
        ("matrix --from p.csv --percentiles 25", "--percentiles needs --window"),
        ("matrix --from p.csv --window 1h --percentiles 0", "from 1 to 100"),
        ("matrix --from p.csv --window 2d", "24 hours"), ("matrix --from p.csv --shard 3", "as in 3/8"),
        ("matrix --from p.csv --cutoffs 30m", "--cutoffs needs --opportunities"),
        ("matrix --from stops --opportunities jobs", "a file of destinations"),
        ("matrix --from p.csv --format svg", "a map needs --opportunities"),
        ("reach --from A --within 10m --window 1h", "--window needs --bands"),
        ("reach --from A --within 10m --bands 5m,15m", "longer than --within"),
        ("reach --from A --horizon 10m --bands 5m,15m", "--bands cannot be longer than --horizon"),
        ("matrix --from p.csv --opportunities jobs --cutoffs 30m --horizon 20m", "longer than --horizon"),
        ("matrix --from p.csv --shard 1/2", "an --at with a date"),
        ("matrix --from p.csv --shard 1/2 --at 08:00", "an --at with a date"),
        ("reach --from A --bands 0m", "more than 0"),
    ])
    func wrongUsageIsExplained(line: String, message: String) throws {
        let outcome = try shell.script("transit \(line)")
        #expect(outcome.status == 2 && outcome.errors.contains(message), "\(outcome.errors)")
    }

    @Test func mapsOfStreetsCreditOpenStreetMap() throws {
        let demo = try Shell(fixture: "demo")
        try demo.transit("import-streets", Repository.fixture("streets/demo.osm.pbf")).expectSuccess()
        for question in ["plan --from 52.5040,13.4130 --to pier", "reach --from gate --bands 10m"] {
            for format in ["geojson", "svg"] {
                let line = "transit \(question) \(at) --format \(format)"
                #expect(try demo.script(line).expectSuccess().output.contains("OpenStreetMap contributors"))
                // A picture has the streets behind it in any case.
                let straight = try demo.script("\(line) --straight-walks").expectSuccess().output
                #expect(straight.contains("OpenStreetMap") == (format == "svg"))
            }
        }
    }
}
