import TestSupport
import Testing
import TransitKit

/// Fares of version 1. The routes `R` and `S`, named 1 and 2, are of the agency Town, and `N` is of County.
struct DiffFareTests: DiffFixture {
    /// Fares are `id,price,agency` and rules `fare,route,origin`, with spaces between rows.
    private func release(_ fares: String, rules: String = "", withNightBus: Bool = true) -> TestFeed {
        func file(_ header: String, _ rows: String, ending: String = "") -> String {
            ([header] + rows.split(separator: " ").map { $0 + ending }).joined(separator: "\n")
        }
        return Self.feed(
            Self.trips + (withNightBus ? ["n,N,week: B 23:00 C 23:30"] : []),
            files: [
                "agency.txt": "agency_id,agency_name,agency_timezone\nX,Town,Europe/Berlin\nY,County,Europe/Berlin",
                "routes.txt": "route_id,agency_id,route_short_name,route_type\nR,X,1,3\nS,X,2,0\nN,Y,N,3",
                "stops.txt": "stop_id,stop_name,stop_lat,stop_lon,zone_id\n"
                    + "A,Alder,52.5,13.4,a\nB,Birch,52.51,13.4,\nC,Cedar,52.53,13.4,",
                "fare_attributes.txt": file("fare_id,price,agency_id,currency_type", fares, ending: ",EUR"),
                "fare_rules.txt": file("fare_id,route_id,origin_id", rules),
            ])
    }

    private func changes(from old: TestFeed, to new: TestFeed, routes: [String] = []) throws -> [String] {
        try diff(from: old, to: new) { $0.routes = routes }.fares.map { row in
            "\(row.appliesTo): \(row.oldTerms ?? "-") > \(row.terms ?? "-")"
                .replacing(" EUR, paid on board, any transfers", with: "")
        }
    }

    @Test(arguments: [
        ("f,2,X", "f,R, f,S,"), ("f,2,X", "f,,"), ("f,2,X g,2,X", "g,S,"), ("f,2,X child,1,X", "f,R, f,S,"),
    ])
    func theWayOfSayingAPriceIsNoChange(fares: String, rules: String) throws {
        #expect(try changes(from: release("f,2,X"), to: release(fares, rules: rules)) == [])
    }

    @Test func aFareWithNoRulesHoldsWhereNoOtherDoes() throws {
        let old = release("base,2,X tram,3,X", rules: "tram,S,")
        #expect(
            try changes(from: old, to: release("base,1,X tram,3,X", rules: "tram,S,")) == [
                "with Town, on route 1: 2 > 1"
            ])
        #expect(
            try changes(from: old, to: release("base,2,X tram,3,X", rules: "tram,S, base,R, base,S,"))
                == ["with Town, on route 2: 3 > 2; 3"])
        #expect(
            try changes(from: release("f,2,Y z,5,Y", rules: "z,,a"), to: release("f,2,Y z,5,Y", rules: "z,,a f,N,"))
                == ["with County: 2, if no zone's fare holds > 2"])
    }

    @Test func aNewPriceIsOneRow() throws {
        let rules = "f,R, f,S,"
        #expect(try changes(from: release("f,2,X"), to: release("f,3,X", rules: rules)) == ["with Town: 2 > 3"])
        #expect(
            try changes(from: release("f,2,X c,1,X", rules: rules), to: release("f,2,X c,0,X", rules: rules))
                == ["with Town, a fare with no rules that no ride needs: 1 > 0"])
    }

    @Test func aRouteThatComesOrGoesChangesOnlyAFareOfItsOwn() throws {
        let without = release("f,2,", rules: "f,R, f,S,", withNightBus: false)
        let (usual, dearer) = (release("f,2,", rules: "f,R, f,S, f,N,"), release("f,2, g,4,", rules: "f,R, f,S, g,N,"))
        #expect(try changes(from: without, to: usual) + changes(from: usual, to: without) == [])
        #expect(try changes(from: without, to: dearer) == ["with County: - > 4"])
        #expect(try changes(from: dearer, to: without) == ["with County: 4 > -"])
    }

    @Test func routesNarrowTheFaresOfTheirAgency() throws {
        let rules = "f,R, g,S, z,S,a"
        let (old, new) = (release("f,2,X g,3,X z,1,X", rules: rules), release("f,2,X g,4,X z,0,X", rules: rules))
        #expect(try changes(from: old, to: new, routes: ["1"]) == [])
        #expect(
            try changes(from: old, to: new, routes: ["2"])
                == ["with Town, on route 2: 3 > 4", "with Town, on route 2, from zone a: 1 > 0"])
    }

    @Test(arguments: [("f,2,X g,3,", ""), ("f,2,X child,1,X g,3,Y", "f,R, f,S,"), ("f,2,X g,3,X", "g,S,")])
    func aMergeChangesNoFare(fares: String, rules: String) throws {
        let other = TestFeed(["stops.txt": "stop_id,stop_lat,stop_lon\nA,48,11\nB,48.1,11\nC,48.2,11"])
        let feeds = try TestDatabase()
        try feeds.add(release(fares, rules: rules), named: "a")
        try feeds.add(other, named: "b")
        _ = try feeds.database.export(ExportOptions(feeds: ["a", "b"]), to: feeds.folder["merged"])
        #expect(try feeds.database.diff(DiffQuery(from: .stored("a"), to: .file(feeds.folder["merged"]))).fares == [])
    }
}
