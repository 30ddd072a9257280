import TestSupport
import Testing
import TransitKit

/// Version 2 of fares.
struct FareProductTests {
    private static let legHeader: String =
        "leg_group_id,network_id,fare_product_id,from_area_id,to_area_id,from_timeframe_group_id,to_timeframe_group_id"
    private static let productHeader: String = "fare_product_id,amount,currency,rider_category_id,fare_media_id"
    private static let prices: String = "bus,2,EUR;rail,3,EUR;step,0.5,EUR;both,4,EUR;off,-1,EUR"

    private func feed(
        legs: String = "b,bus,bus;r,rail,rail", products: String = prices, transfers: String = "",
        seated: [String] = [], _ others: [String: String] = [:]
    ) throws -> TestDatabase {
        let files = [
            "fare_leg_rules": "\(Self.legHeader);\(legs)", "fare_products": "\(Self.productHeader);\(products)",
            "fare_transfer_rules": "from_leg_group_id,to_leg_group_id,fare_transfer_type,fare_product_id,"
                + "transfer_count,duration_limit,duration_limit_type;\(transfers)",
            "rider_categories": "rider_category_id,rider_category_name,is_default_fare_category;c,Child,0;a,Grown-up,1",
            "fare_media": "fare_media_id,fare_media_name,fare_media_type;card,Smart Card,2;cash,,0;app,Smart App,4",
        ]
        return try TestDatabase(fares: files.merging(others) { $1 }, transfers: seated)
    }

    // MARK: Legs

    @Test func withoutPrioritiesABlankIsWhatItsColumnDoesNotList() throws {
        let test = try feed(legs: ",bus,step,,;,bus,rail,,out;,,both")
        #expect(try test.fare("A", "B").summary == "0.50 EUR: step 0")
        #expect(try test.fare("A", "F").summary == "3.00 EUR: rail 0")
        // The rule for all other networks is not for the area that another rule lists.
        #expect(try test.fare("C", "D").amount == nil)
    }

    @Test(arguments: [("", "0.50 EUR: step 0"), ("1", "3.00 EUR: rail 0")])
    func withPrioritiesABlankIsAnything(priority: String, summary: String) throws {
        let test = try feed(["fare_leg_rules": "fare_product_id,to_area_id,rule_priority;step,,;rail,out,\(priority)"])
        #expect(try test.fare("A", "F").summary == summary)
    }

    @Test(arguments: [("out,H", 3.0), ("out,H;in,H1", 2), ("out,H1;in,H1", 2)])
    func aPlatformIsInItsStationsAreaUnlessItHasItsOwn(members: String, amount: Double) throws {
        let test = try feed(legs: ",,bus,,in;,,rail,,out", ["stop_areas": "area_id,stop_id;\(members)"])
        #expect(try test.fare("A", "H1").amount == amount)
    }

    @Test func networksMayHaveFilesOfTheirOwn() throws {
        let test = try feed([
            "routes": "route_id,route_type;a,3;b,3", "route_networks": "network_id,route_id;rail,a;bus,b",
        ])
        #expect(try test.fare("A", "C").summary == "5.00 EUR: rail 0, bus 1")
    }

    @Test(arguments: [
        ("peak,", "08:00:00,08:10:00,daily", true), ("peak,", "07:00:00,08:00:00,daily", false),
        (",peak", "08:00:00,08:10:00,daily", false), (",peak", "08:20:00,24:00:00,daily", true),
        ("peak,", ",,daily", true), ("peak,", ",,never", false),
    ])
    func aTimeframeHasItsStartAndNotItsEnd(cells: String, timeframe: String, matches: Bool) throws {
        let test = try feed(
            legs: ",,bus,,,\(cells)",
            ["timeframes": "timeframe_group_id,start_time,end_time,service_id;peak,\(timeframe)"])
        #expect(try test.fare("A", "B").amount == (matches ? 2 : nil))
    }

    /// Monday's trip leaves at 24:30 in Berlin, which is Tuesday there, and still Monday in London.
    @Test(arguments: [("", 2.0), ("Europe/London", 3)])
    func aTimeframeGoesByTheClocksAndTheDateAtTheStop(zone: String, amount: Double) throws {
        let test = try feed(
            legs: ",,bus,,,tuesday;,,rail,,,monday",
            [
                "stops": "stop_id,stop_lat,stop_lon,stop_timezone;A,52,13,\(zone);B,53,13",
                "stop_times": "trip_id,stop_id,stop_sequence,departure_time;a1,A,1,24:30:00;a1,B,2,25:00:00",
                "calendar_dates": "service_id,date,exception_type;mon,20210531,1;tue,20210601,1",
                "timeframes": "timeframe_group_id,service_id;monday,mon;tuesday,tue",
            ])
        #expect(try test.fare("A", "B", at: "2021-05-31 22:00").amount == amount)
    }

    @Test(arguments: [
        ("bus,bus,,", true), ("bus,bus,H,H", true), ("bus,bus,H1,H2", true), ("bus,bus,H2,H1", false),
        ("bus,rail,,", false),
    ])
    func aJoinRuleMakesOneLegOfTwoRides(rule: String, joins: Bool) throws {
        let test = try feed(["fare_leg_join_rules": "from_network_id,to_network_id,from_stop_id,to_stop_id;\(rule)"])
        #expect(try test.fare("A", "C", via: "H1").summary == (joins ? "2.00 EUR: bus 0 2" : "4.00 EUR: bus 0, bus 2"))
    }

    @Test func ridesThatAreJoinedAcrossNetworksAreInNone() throws {
        let joins = "from_network_id,to_network_id;bus,bus;bus,rail"
        let test = try feed(legs: ",bus,bus,in,out;,,both,in,out", ["fare_leg_join_rules": joins])
        #expect(try test.fare("A", "D").summary == "4.00 EUR: both 0 1 2")
    }

    @Test func whoeverStaysSeatedInANetworkPaysOnce() throws {
        #expect(
            try feed(seated: [",,4,,,,a1,b1", ",,4,,,,b1,c1"]).fare("A", "D").summary == "5.00 EUR: bus 0 1, rail 2")
    }

    @Test func columnsFromDraftsGiveNoWrongPrice() throws {
        let header = "leg_group_id,network_id,fare_product_id,transfer_only,max_distance"
        let test = try feed(transfers: "b,on,1", ["fare_leg_rules": "\(header);b,bus,bus;r,rail,rail;on,rail,step,1"])
        #expect(try test.fare("C", "D").amount == 3 && test.fare("B", "D").amount == 2.5)
        #expect(try feed(["fare_leg_rules": "\(header);,bus,step,,5;,bus,bus"]).fare("A", "B").amount == nil)
    }

    // MARK: Transfers

    /// The reference's table, for two legs and for three.
    @Test(arguments: [
        ("0,step", "2.50 EUR: bus 0, step 1", "3.00 EUR: bus 0, step 1, step 2"),
        ("1,off", "4.00 EUR: bus 0, off 1, rail 1", "6.00 EUR: bus 0, off 1, rail 1, off 2, rail 2"),
        ("2,both", "4.00 EUR: both 0 1", "8.00 EUR: both 0 1, both 2"),
        ("0,", "2.00 EUR: bus 0 1", "2.00 EUR: bus 0 1 2"), ("2,", "0.00 EUR: bus 0 1", "0.00 EUR: bus 0 1 2"),
    ])
    func eachTypeOfTransferHasItsSum(rule: String, two: String, three: String) throws {
        let test = try feed(transfers: "b,r,\(rule);r,r,\(rule),-1")
        #expect(try test.fare("B", "D").summary == two)
        #expect(try test.fare("B", "E").summary == three)
    }

    @Test func aTransferGoesOneWayAndABlankGroupIsAnyOther() throws {
        #expect(try feed(transfers: "r,b,0").fare("B", "D").amount == 5)
        #expect(try feed(transfers: ",r,0,step;r,b,0").fare("B", "E").summary == "5.50 EUR: bus 0, step 1, rail 2")
    }

    @Test(arguments: [
        ("g,g,0,,1", 4.0), ("g,g,0,,2", 4), ("g,g,0,,3", 2), ("g,g,0,,1;g,g,0,step,-1", 3),
        ("g,g,0,step,2;g,g,0,,-1", 3), ("g,g,0,,-1,3600,1", 4), ("g,g,0,,-1,5400,1", 2), (",,0,,-1,3600,1", 4),
    ])
    func aCountAndATimeLimitSpanTransfersInARow(rules: String, amount: Double) throws {
        #expect(try feed(legs: "g,,bus", transfers: rules).fare("A", "E").amount == amount)
    }

    @Test(arguments: [(0, 3000), (1, 1800), (2, 600), (3, 1800)])
    func eachTypeOfLimitHasItsTwoEnds(type: Int, seconds: Int) throws {
        #expect(try feed(transfers: "b,r,0,,,\(seconds),\(type)").fare("B", "D").amount == 2)
        #expect(try feed(transfers: "b,r,0,,,\(seconds - 1),\(type)").fare("B", "D").amount == 5)
    }

    @Test func aDearerLegMayHaveTheCheaperTransfer() throws {
        let test = try feed(legs: "b,bus,bus;pass,bus,both;r,rail,rail", transfers: "pass,r,0")
        #expect(try test.fare("B", "C").amount == 2 && test.fare("B", "D").summary == "4.00 EUR: both 0 1")
    }

    @Test(arguments: ["b,r,7", "b,r,0,lost", "b,r,0,,0", "b,r,0,,,1000", "b,r,0,gift"])
    func rulesThatContradictThemselvesGiveAHint(rule: String) throws {
        let answer = try feed(products: Self.prices + ";gift,-9,EUR", transfers: rule).plan("B", "D")
        #expect(answer.rows[0].fare.summary == "unknown: " && answer.hint?.contains("gives no fare") == true)
    }

    // MARK: Riders and media

    @Test func theDefaultRiderPaysByTheCheapestMediumForTheWholeJourney() throws {
        let test = try feed(
            products:
                "bus,1,EUR,a,app;bus,2,EUR,a,card;bus,3,EUR,a,cash;bus,0.5,EUR,c;rail,3,EUR,,card;rail,4,EUR,,cash")
        let (short, long) = try (test.fare("B", "C"), test.fare("B", "D"))
        #expect(short.amount == 1 && short.tickets[0].rider == "Grown-up" && short.tickets[0].medium == "Smart App")
        #expect(long.amount == 5 && long.tickets.map(\.medium) == ["Smart Card", "Smart Card"])
        #expect(try test.fare("B", "D", rider: "CHILD", medium: "cash").amount == 4.5)
        #expect(try test.fare("B", "D", medium: "smart app").summary == "unknown: bus 0")
        #expect(#expect(throws: TransitError.self) { try test.fare("B", "D", medium: "smart") }?.code == .ambiguous)
        #expect(#expect(throws: TransitError.self) { try test.fare("B", "D", rider: "dog") }?.code == .notFound)
    }

    @Test func mediaAreNotMixed() throws {
        let fare = try feed(products: "bus,1,EUR,,app;rail,3,EUR,,card").fare("B", "D")
        #expect(fare.amount == nil && fare.hint?.contains("no one means of payment") == true)
    }

    @Test func aTransferMayNeedAMedium() throws {
        let test = try feed(products: "bus,2,EUR;rail,3,EUR;step,0.5,EUR,,card", transfers: "b,r,0,step")
        #expect(try test.fare("B", "D").amount == 2.5 && test.fare("B", "D", medium: "cash").amount == 5)
    }

    @Test func aConcessionWithNoCategoryIsNotEveryonesPrice() throws {
        let test = try feed(legs: ",,bus;,,youth_single", products: "bus,2,EUR,,cash;youth_single,0,EUR,,app")
        #expect(try test.fare("A", "B").amount == 2 && test.fare("A", "B", medium: "app").amount == 0)
    }

    @Test(arguments: [("c,Child;a,Adult", 2.0), ("c,Blue;a,Green", nil), ("c,Blue,1;a,Green,1", nil)])
    func aFeedMayFailToNameOneDefaultRider(categories: String, amount: Double?) throws {
        let riders = "rider_category_id,rider_category_name,is_default_fare_category;\(categories)"
        let fare = try feed(products: "bus,1,EUR,c;bus,2,EUR,a", ["rider_categories": riders]).fare("A", "B")
        #expect(fare.amount == amount && (fare.hint == nil) == (amount != nil))
    }

    @Test func versionOneStandsInOnlyWhereVersionTwoPricesNothing() throws {
        let test = try feed(
            legs: ",bus,bus",
            [
                "fare_attributes": "fare_id,price,currency_type;old,9,EUR;forgotten,1,EUR",
                "fare_rules": "fare_id,route_id;old,b;old,c",
            ])
        #expect(try test.fare("B", "C").summary == "2.00 EUR: bus 0")
        #expect(try test.fare("C", "D").summary == "9.00 EUR: old 0")
        #expect(try test.fare("B", "D").summary == "unknown: bus 0")
        #expect(try test.fare("C", "D", rider: "child").amount == nil)
    }
}
