import TestSupport
import Testing
import TransitKit

/// Version 1 of fares.
struct FareClassTests {
    private func feed(_ classes: String, rules: String? = nil, transfers: [String] = []) throws -> TestDatabase {
        var files = ["fare_attributes": "fare_id,price,currency_type,transfers,transfer_duration,agency_id;\(classes)"]
        files["fare_rules"] = rules.map { "fare_id,route_id,origin_id,destination_id,contains_id;\($0)" }
        return try TestDatabase(fares: files, transfers: transfers)
    }

    @Test(arguments: [
        ("0,", "4.40 EUR"), ("1,", "2.20 EUR"), ("2,", "2.20 EUR"), (",", "1.10 EUR"), (",5400", "1.10 EUR"),
        (",5399", "2.20 EUR"), (",0", "4.40 EUR"), ("1,1799", "4.40 EUR"),
    ])
    func aTicketHasItsTransfersUntilItRunsOut(limits: String, total: String) throws {
        #expect(try feed("f,1.10,EUR,\(limits)").fare("A", "E").total?.description == total)
    }

    @Test func theCheapestCoverWins() throws {
        let test = try feed("single,2,EUR,0;day,5,EUR,")
        #expect(try test.fare("A", "C").summary == "4.00 EUR: single 0, single 1")
        #expect(try test.fare("A", "D").summary == "5.00 EUR: day 0 1 2")
    }

    @Test func aFareWithoutRulesDoesNotUndercutOneWithRules() throws {
        let test = try feed("base,1,EUR,;express,4,EUR,", rules: "express,b")
        #expect(try test.fare("B", "C").summary == "4.00 EUR: express 0")
        #expect(try test.fare("A", "D").summary == "5.00 EUR: base 0 2, express 1")
        let withPass = try feed("day,5,EUR,;single,2,EUR,0", rules: "single,a;single,b;single,c")
        #expect(try withPass.fare("A", "D").summary == "5.00 EUR: day 0 1 2")
    }

    @Test func aFareNamedForAConcessionDoesNotUndercutAnother() throws {
        let test = try feed("senior_bus,1,EUR,0;bus,2,EUR,0", rules: "senior_bus,a;senior_bus,b;bus,a")
        #expect(try test.fare("A", "C").summary == "3.00 EUR: bus 0, senior_bus 1")
    }

    @Test func thousandsOfFaresWithoutRulesAreWeighed() throws {
        let unruled = (1...3000).map { "f\($0),\($0),EUR,0" }.joined(separator: ";")
        let test = try feed("\(unruled);express,4,EUR,0", rules: "express,b")
        #expect(try test.fare("A", "C").total?.description == "5.00 EUR")
    }

    @Test func aFareHoldsOnlyOnItsRoutes() throws {
        let test = try feed("bus,2,EUR,", rules: "bus,a;bus,b")
        #expect(try test.fare("A", "C").summary == "2.00 EUR: bus 0 1")
        #expect(try test.fare("A", "D").summary == "unknown: bus 0 1")
    }

    @Test func aTicketStillHoldsAfterARideThatTookAnother() throws {
        let rules = "own,a;own,c;other,b"
        #expect(
            try feed("own,2,EUR,1;other,1,EUR,0", rules: rules).fare("A", "D").summary == "3.00 EUR: own 0 2, other 1")
        #expect(try feed("own,2,EUR,1,3000;other,1,EUR,0", rules: rules).fare("A", "D").amount == 5)
    }

    @Test func originsAndDestinationsAreThoseOfAllTheRidesOfATicket() throws {
        let test = try feed("near,1,EUR,;far,2.5,EUR,;out,9,EUR,", rules: "near,,1,1;near,,2,3;far,,1,3;out,,1,")
        #expect(try test.fare("A", "B").summary == "1.00 EUR: near 0")
        #expect(try test.fare("A", "C").summary == "9.00 EUR: out 0 1")
        #expect(try test.fare("A", "E").summary == "2.50 EUR: far 0 1 2 3")
        #expect(try test.fare("D", "E").summary == "unknown: ")
    }

    @Test func aRouteGoesWithTheZonesOfItsOwnRow() throws {
        let test = try feed("f,1,EUR,0", rules: "f,a,1,2;f,b,1,1;f,x,1,2")
        #expect(try test.fare("A", "B").amount == nil && test.fare("A", "H1").amount == 1)
    }

    @Test func allContainedZonesMustBePassedAndNoOthers() throws {
        let test = try feed("ends,1,EUR,;all,3,EUR,", rules: "ends,,,,1;ends,,,,3;all,x,,,1;all,x,,,2;all,x,,,3")
        #expect(try test.fare("A", "F").summary == "3.00 EUR: all 0")
        #expect(try test.fare("A", "H1").amount == nil)
    }

    @Test func aFareIsItsAgencysUnlessARuleNamesTheRoute() throws {
        #expect(try feed("x,1,EUR,,,X;y,2,EUR,,,Y").fare("A", "E").summary == "3.00 EUR: x 0 1, y 2 3")
        #expect(try feed("x,1,EUR,,,X", rules: "x,b;x,c").fare("B", "D").summary == "1.00 EUR: x 0 1")
    }

    @Test func stayingSeatedIsNoTransfer() throws {
        let test = try feed("f,2,EUR,0,60", transfers: [",,4,,,,a1,b1"])
        #expect(try test.fare("A", "D").summary == "4.00 EUR: f 0 1, f 2")
    }

    @Test(arguments: [
        ("0.1", "EUR", "0.30 EUR", 0.3), ("210", "JPY", "630 JPY", 630), ("0.125", "kwd", "0.375 KWD", 0.375),
        ("2.2999999", "USD", "6.90 USD", 6.9),
    ])
    func sumsAreExact(price: String, currency: String, text: String, amount: Double) throws {
        let fare = try feed("f,\(price),\(currency),0").fare("A", "D")
        #expect(fare.total?.description == text && fare.amount == amount)
    }

    @Test func currenciesAreNotAdded() throws {
        let fare = try feed("x,1,EUR,,,X;y,2,CHF,,,Y").fare("A", "E")
        #expect(fare.summary == "unknown: x 0 1, y 2 3" && fare.hint?.contains("currencies") == true)
    }

    @Test(arguments: ["f,free,EUR,0", "f,-1,EUR,0", "f,1e300,EUR,0", "f,1,,0", "f,0,EUR,0;f,2,EUR,0"])
    func aFareThatCannotBeTrustedGivesAHint(classes: String) throws {
        let answer = try feed("\(classes);g,5,EUR,0").plan("A", "B")
        #expect(answer.rows[0].fare.summary == "unknown: " && answer.hint?.contains("gives no fare") == true)
    }

    @Test func withoutTheRulesThatAnImportLeftOutThereAreNoFares() throws {
        let test = try TestDatabase()
        let files = ["fare_attributes": "fare_id,price,currency_type;f,1,EUR", "fare_rules": "fare_id,route_id;f,b"]
        try test.add(TestFeed(fares: files)) { $0.skippedFiles = ["fare_rules.txt"] }
        #expect(try test.fare("A", "B").amount == nil)
    }

    /// More rules than are read one by one, in a table that has its index and in one as a release left it.
    @Test(arguments: [false, true]) func manyRulesGiveTheSamePricesWithOrWithoutTheirIndex(isOld: Bool) throws {
        let stops = (0..<20).map { "s\($0),\(50 + $0),13,\($0)" }
        let pairs = (0..<20).flatMap { from in (0..<20).map { "f\(abs($0 - from)),a,\(from),\($0)" } }
        let test = try TestDatabase(
            TestFeed(
                trips: "a1 " + (0..<20).map { "s\($0) 8:\(10 + $0)" }.joined(separator: " "),
                replacing: [
                    "stops.txt": (["stop_id,stop_lat,stop_lon,zone_id"] + stops).joined(separator: "\n"),
                    "fare_attributes.txt":
                        (["fare_id,price,currency_type", "any,17.5,EUR"] + (0..<20).map { "f\($0),\($0),EUR" })
                        .joined(separator: "\n"),
                    "fare_rules.txt": (["fare_id,route_id,origin_id,destination_id"] + pairs).joined(separator: "\n"),
                ]))
        if isOld {
            try test.rows("DROP INDEX _fare_rules_by_origin_id")
            try test.rows("UPDATE _files SET content = NULL")
        }
        let prices = try test.database.routesWithFares().rows[0].tickets.map(\.price.amount)
        #expect(prices == (1...19).map(Double.init))
        #expect(try test.fare("s3", "s9").amount == 6)
    }
}
