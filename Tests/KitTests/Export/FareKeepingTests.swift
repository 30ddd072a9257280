import TestSupport
import Testing
import TransitKit

@Suite struct FareKeepingTests {
    private static let fareHeader: String = "fare_id,price,currency_type,payment_method,transfers,agency_id"

    /// The routes `P`, `Q` and `R` are of the agencies `X`, `Y` and `Y`. Only `P` calls at `D`, and `C` has no area.
    private func feed(_ files: [String: String?]) -> TestFeed {
        let network: [String: String?] = [
            "agency.txt": "agency_id,agency_name,agency_timezone\nX,Ex,Europe/Berlin\nY,Why,Europe/Berlin",
            "routes.txt": "route_id,agency_id,route_type,network_id\nP,X,0,p\nQ,Y,3,q\nR,Y,3,",
            "trips.txt": "route_id,service_id,trip_id\nP,daily,P\nQ,daily,Q\nR,daily,R",
            "stops.txt": "stop_id,stop_lat,stop_lon,zone_id\nA,52.1,13,a\nB,52.2,13,b\nC,52.3,13,c\nD,52.4,13,d",
            "stop_times.txt": TestFeed.stopTimes(
                "P,8:00:00,8:00:00,A,1", "P,9:00:00,9:00:00,D,2", "Q,8:00:00,8:00:00,A,1", "Q,9:00:00,9:00:00,B,2",
                "R,8:00:00,8:00:00,B,1", "R,9:00:00,9:00:00,C,2"),
            "areas.txt": "area_id\na\nb\nd", "stop_areas.txt": "area_id,stop_id\na,A\nb,B\nd,D",
        ]
        return TestFeed(network.merging(files) { $1 })
    }

    /// Each rule has a product of its own, whose id begins with `mark`.
    private func randomFeed(marked mark: String, using random: inout some RandomNumberGenerator) -> TestFeed {
        func pick(_ choices: String...) -> String { choices.randomElement(using: &random) ?? "" }
        let hasPriorities = pick("no", "no", "yes") == "yes"
        let groups = (0..<6).map { _ in pick("g", "h", "i") }
        let legRules = groups.enumerated().map { number, group in
            "\(group),\(pick("p", "q", "", "")),\(pick("a", "d", "", "", "")),\(pick("b", "", "")),\(mark)\(number)"
                + (hasPriorities ? ",\(pick("", "1", "2"))" : "")
        }
        let transferRules = (0..<4).map { "\(pick(groups[0], groups[1], "")),\(pick(groups[2], "")),0,\(mark)t\($0)" }
        let header = "leg_group_id,network_id,from_area_id,to_area_id,fare_product_id"
        return feed([
            "fare_leg_rules.txt": ([header + (hasPriorities ? ",rule_priority" : "")] + legRules).joined(
                separator: "\n"),
            "fare_transfer_rules.txt": "from_leg_group_id,to_leg_group_id,fare_transfer_type,fare_product_id\n"
                + transferRules.joined(separator: "\n"),
        ])
    }

    private func rides(on routes: [String], among stops: [String], prefix: String = "") -> [NaiveFares.Ride] {
        routes.flatMap { route in
            stops.flatMap { from in
                stops.map { NaiveFares.Ride(route: prefix + route, from: prefix + from, to: prefix + $0) }
            }
        }
    }

    /// The products of each ride, and of the transfers between some.
    private func prices(of rides: [NaiveFares.Ride], by fares: NaiveFares) -> [Set<String>] {
        rides.map(fares.products(for:))
            + [1, 7, 13, 22].flatMap { shift in
                rides.indices.map { fares.transferProducts(from: rides[$0], to: rides[($0 + shift) % rides.count]) }
            }
    }

    @Test(arguments: 0..<24)
    func everyRideKeepsItsPrice(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        let feeds = [randomFeed(marked: "x", using: &random), randomFeed(marked: "y", using: &random)]
        let sources = try feeds.map { try TestDatabase($0) }
        let merged = try NaiveFares(.merge(feeds[0], feeds[1]))
        let (routes, stops) = (["P", "Q", "R"], ["A", "B", "C", "D"])
        let (own, prefixed) = (rides(on: routes, among: stops), rides(on: routes, among: stops, prefix: "b:"))
        #expect(try prices(of: own, by: merged) == prices(of: own, by: NaiveFares(sources[0])))
        #expect(try prices(of: prefixed, by: merged) == prices(of: own, by: NaiveFares(sources[1])))
        #expect(zip(own, prefixed).allSatisfy { merged.transferProducts(from: $0, to: $1).isEmpty })

        let buses = rides(on: ["Q", "R"], among: ["A", "B", "C"])
        for source in sources {
            let cut = try NaiveFares(source.cut(FeedFilter(modes: [.bus])))
            #expect(try prices(of: buses, by: cut) == prices(of: buses, by: NaiveFares(source)))
        }
    }

    @Test func prioritiesAloneDoWhereEachListedAreaHasARule() throws {
        let plain = feed(["fare_leg_rules.txt": "network_id,to_area_id,fare_product_id\np,d,far\np,,near"])
        let ranked = feed(["fare_leg_rules.txt": "network_id,fare_product_id,rule_priority\nq,bus,5"])
        #expect(
            try TestDatabase.merge(plain, ranked).list(
                "fare_product_id, to_area_id, rule_priority", of: "fare_leg_rules")
                == "bus|∅|5 far|d|1 near|∅|0")
    }

    @Test func aRuleForNoNetworkGoesWithItsTransfersAndAWarning() throws {
        let dead = feed([
            "routes.txt": "route_id,agency_id,route_type,network_id\nP,X,0,p\nQ,Y,3,p\nR,Y,3,p",
            "fare_leg_rules.txt": "leg_group_id,network_id,fare_product_id\nall,p,ride\nrest,,other",
            "fare_transfer_rules.txt": "from_leg_group_id,to_leg_group_id,fare_transfer_type\nall,rest,0",
        ])
        let (summary, merged) = try TestDatabase(dead, TestFeed()).exported(ExportOptions(feeds: ["a", "b"]))
        #expect(try merged.list("fare_product_id", of: "fare_leg_rules") == "ride")
        #expect(summary.rows["fare_transfer_rules"] == nil && summary.warnings.joined().contains("are left out"))
    }

    @Test func aLimitOnAllTransfersStillSpansThem() throws {
        let header = "from_leg_group_id,to_leg_group_id,transfer_count,fare_transfer_type"
        let legs = "leg_group_id,network_id,fare_product_id\ntram,p,ride\nbus,q,ride"
        func merge(_ rules: String) throws -> TestDatabase {
            try .merge(
                feed(["fare_leg_rules.txt": legs, "fare_transfer_rules.txt": "\(header)\n\(rules)"]),
                feed(["fare_leg_rules.txt": legs]))
        }
        let columns = "from_leg_group_id, to_leg_group_id, transfer_count"
        let limited = try merge(",,2,0")
        #expect(try limited.list(columns, of: "fare_transfer_rules") == "a|a|2")
        #expect(try limited.list("network_id", of: "fare_leg_rules WHERE leg_group_id = 'a'") == "p q")
        #expect(try merge("bus,,,0").list(columns, of: "fare_transfer_rules") == "bus|bus|-1 bus|tram|∅")
        let error = #expect(throws: TransitError.self) { try merge(",,2,0\nbus,tram,,0") }
        #expect(error?.message.contains("spans several leg groups") == true)
    }

    @Test func oneFeedInEachVersionIsRefused() throws {
        let original = ["fare_attributes.txt": "\(Self.fareHeader)\nf,1,EUR,0,0,X"]
        let second = ["fare_leg_rules.txt": "network_id,fare_product_id\np,ride"]
        let test = try TestDatabase(feed(original), feed(second.merging(original) { $1 }))
        try test.expectRefusal("\"a\" has only version 1", "`skippedFiles`") {
            try test.database.export(ExportOptions(feeds: ["a", "b"]), to: test.folder["out"])
        }
        let both = try TestDatabase.merge(feed(second), feed(second.merging(original) { $1 }))
        #expect(try both.list("network_id", of: "fare_leg_rules") == "b:p p")
    }

    @Test func aFareForAllRoutesStaysWithItsOwn() throws {
        let fares = feed([
            "fare_attributes.txt": "\(Self.fareHeader)\nbus,1,EUR,0,0,Y\nday,5,EUR,0,,\ntram,2,EUR,0,0,X",
            "fare_rules.txt": "fare_id,route_id\ntram,",
        ])
        #expect(
            try TestDatabase.merge(fares, TestFeed()).list("fare_id, route_id", of: "fare_rules")
                == "day|P day|Q day|R tram|P")
    }

    @Test func aCutKeepsAnotherAgencysFareOnItsRoutes() throws {
        let fares = ["joint", "own", "zonal", "through"].map { "\($0),1,EUR,0,0,X" }
        let cut = try TestDatabase(
            feed([
                "fare_attributes.txt": ([Self.fareHeader] + fares).joined(separator: "\n"),
                "fare_rules.txt": """
                fare_id,route_id,origin_id,contains_id
                joint,P,,
                joint,Q,,
                zonal,,a,
                through,Q,,a
                through,Q,,b
                through,R,,b
                through,R,,d
                """,
            ])
        ).cut(FeedFilter(agencies: ["Y"]))
        #expect(try cut.list("fare_id", of: "fare_attributes") == "joint through zonal")
        #expect(try cut.list("fare_id, route_id", of: "fare_rules") == "joint|Q through|Q through|Q zonal|∅")
        #expect(try cut.list("agency_id", of: "agency") == "X Y")
    }

    @Test func aCalendarThatTimesFaresOrBookingsStaysWhole() throws {
        let shared = TestFeed([
            "calendar_dates.txt": "service_id,date,exception_type\ndaily,20260508,2",
            "timeframes.txt": "timeframe_group_id,service_id\nalways,daily",
            "fare_leg_rules.txt": "from_timeframe_group_id,fare_product_id\nalways,ride",
            "booking_rules.txt": "booking_rule_id,booking_type,prior_notice_service_id\ncall,2,daily",
            "stop_times.txt": """
            trip_id,stop_id,stop_sequence,arrival_time,departure_time,pickup_booking_rule_id
            T,A,1,24:10:00,24:10:00,call
            T,B,2,24:20:00,24:20:00,
            """,
        ])
        let day = try Day(parsing: "2026-05-11")
        let cut = try TestDatabase(shared).cut(FeedFilter(firstDate: day, lastDate: day))
        let week = "date BETWEEN 20260507 AND 20260512"
        for join in ["timeframes USING (service_id)", "booking_rules ON service_id = prior_notice_service_id"] {
            #expect(
                try cut.list("date % 100", of: "service_days JOIN \(join) WHERE \(week)") == "10 11 12 7 9")
        }
        #expect(try cut.list("date", of: "service_days JOIN trips USING (service_id)") == "20260511")
    }
}
