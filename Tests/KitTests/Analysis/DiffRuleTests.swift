import TestSupport
import Testing
import TransitKit

/// Transfers and fares. In their files, `#` marks the ids that a second release writes in another way.
struct DiffRuleTests: DiffFixture {
    private static let rules: [String: String] = [
        "stops.txt": """
        stop_id,stop_name,stop_lat,stop_lon,zone_id
        A,Alder,52.5,13.4,#in
        B,Birch,52.51,13.4,#in
        C,Cedar,52.53,13.4,#out
        """,
        "transfers.txt": """
        from_stop_id,to_stop_id,from_trip_id,to_trip_id,transfer_type,min_transfer_time
        A,B,,,2,120
        C,C,#b,#c,1,
        """,
        "fare_attributes.txt": "fare_id,price,currency_type,payment_method,transfers\n#f,2.5,EUR,0,0\n#g,4,EUR,0,",
        "fare_rules.txt": "fare_id,route_id,origin_id,destination_id\n#f,,#in,#out\n#g,S,,",
        "areas.txt": "area_id,area_name\n#a,Town",
        "stop_areas.txt": "area_id,stop_id\n#a,A",
        "networks.txt": "network_id,network_name\n#n,Buses",
        "route_networks.txt": "network_id,route_id\n#n,R",
        "timeframes.txt": "timeframe_group_id,start_time,end_time,service_id\n#t,07:00:00,09:00:00,week",
        "rider_categories.txt": "rider_category_id,rider_category_name,is_default_fare_category\n#r,Child,0",
        "fare_products.txt":
            "fare_product_id,fare_product_name,rider_category_id,amount,currency\n#p,,#r,1.2,EUR\n#q,Pass,,30,EUR",
        "fare_leg_rules.txt":
            "leg_group_id,network_id,from_area_id,from_timeframe_group_id,fare_product_id\n#l,#n,#a,#t,#p",
        "fare_transfer_rules.txt": """
        from_leg_group_id,to_leg_group_id,transfer_count,duration_limit,duration_limit_type,fare_transfer_type
        #l,#l,-1,3600,1,0
        """,
    ]

    private static func release(_ prefix: String, changing old: String = "#", to new: String = "#") -> TestFeed {
        func edited(_ text: String) -> String { text.replacing(old, with: new).replacing("#", with: prefix) }
        return feed(trips.map { edited("#" + $0) }, files: rules.mapValues { edited($0) })
    }

    private func changes(_ old: String, _ new: String, configure: (inout DiffQuery) -> Void = { _ in }) throws
        -> [String]
    {
        let diff = try diff(
            from: Self.release("x"), to: Self.release("y", changing: old, to: new), configure: configure)
        return (diff.transfers + diff.fares).map { "\($0.appliesTo): \($0.oldTerms ?? "-") > \($0.terms ?? "-")" }
    }

    @Test(arguments: [
        ("#", "#"), ("2.5,", "2.500,"), ("A 09:00", "A 08:58"),
        ("07:00:00,09:00:00,week", "07:00:00,08:00:00,week\n#t,08:00:00,09:00:00,week"),
    ])
    func idsSpellingAndRetimedTripsChangeNoRule(old: String, new: String) throws {
        #expect(try changes(old, new) == [])
    }

    @Test(arguments: [
        ("2,120", "2,180", "from Alder (A), to Birch (B): at least 2 min > at least 3 min"),
        (
            "\nC,C,#b,#c,1,", "",
            "from Cedar (C), off trip xb of route 1, to Cedar (C), onto trip xc of route 1: timed > -"
        ),
        (
            "2.5,", "2.8,",
            "from zone yin, to zone yout: 2.50 EUR, paid on board, no transfers > 2.80 EUR, paid on board, no transfers"
        ),
        ("1.2,", "1,", "on network Buses, from area Town, starting in timeframe yt, for Child: 1.20 EUR > 1 EUR"),
        (",30,", ",35,", "Pass: 30 EUR (Pass) > 35 EUR (Pass)"),
        ("#a,A", "#a,A\n#a,B", "area Town: excludes Birch (B) > includes Birch (B)"),
        ("#n,R", "#n,R\n#n,S", "network Buses: excludes 2 > includes 2"),
    ])
    func aChangedRuleIsOneRow(old: String, new: String, row: String) throws {
        #expect(try changes(old, new) == [row])
    }

    @Test func zonesHoursAndTimeLimitsAreSeen() throws {
        #expect(
            try changes("52.51,13.4,#in", "52.51,13.4,#out") == [
                "zone yin: includes Birch (B) > excludes Birch (B)",
                "zone yout: excludes Birch (B) > includes Birch (B)",
            ])
        #expect(
            try changes("09:00:00,week", "09:30:00,week").map {
                $0.contains("> includes 09:00:00 to 09:30:00 on 20 dates")
            } == [true])
        #expect(
            try changes("3600", "5400").map { $0.contains("> free, on top of the first leg, within 90 min") } == [true])
    }

    @Test func routesNarrowTheRules() throws {
        #expect(try changes("#g,4", "#g,5") { $0.routes = ["1"] } == [])
        #expect(try changes("#g,4", "#g,5") { $0.routes = ["2"] }.count == 1)
        for (old, new) in [("3600", "5400"), ("1.2,", "1,")] {
            #expect(try changes(old, new) { $0.routes = ["2"] } == [])
        }
        #expect(try changes("#n,R", "#n,R\n#n,S") { $0.routes = ["1"] } == [])
    }

    @Test func filesThatAnImportLeftOutAreNotCompared() throws {
        let feeds = try TestDatabase()
        try feeds.add(Self.release("x")) { $0.skippedFiles = ["transfers", "fare_rules"] }
        let diff = try feeds.database.diff(
            DiffQuery(from: .stored("default"), to: .file(Self.release("x").write(in: feeds.folder))))
        #expect(diff.rowCount == 0 && diff.notes.contains { $0.hasSuffix("not compared: fare_rules, transfers.") })
    }
}
