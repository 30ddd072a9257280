import TestSupport
import Testing
import TransitKit

/// A cut or a merge keeps the price of every journey that it keeps.
struct FarePropertyTests {
    private static let pairs: [(String, String)] = [
        ("A", "B"), ("A", "C"), ("A", "D"), ("A", "E"), ("B", "C"), ("B", "D"), ("B", "E"), ("C", "D"), ("C", "E"),
        ("D", "E"), ("A", "F"), ("A", "H1"), ("H1", "F"), ("H2", "C"),
    ]

    private func randomFeed(version: Int, using random: inout SeededGenerator) -> TestFeed {
        func pick(_ choices: String...) -> String { choices.randomElement(using: &random) ?? "" }
        func file(_ header: String, count: Int, _ row: (Int) -> String) -> String {
            ([header] + (0..<count).map(row)).joined(separator: ";")
        }
        func price() -> String { "\(pick("1", "2", "3", "5")).\(pick("00", "10", "75"))" }
        var files: [String: String] = [:]
        if version == 1 {
            files["fare_attributes"] = file(
                "fare_id,price,currency_type,transfers,transfer_duration,agency_id", count: 6
            ) {
                // The last has no rules.
                let agency = $0 == 5 ? pick("X", "Y") : pick("", "X", "Y")
                return "f\($0),\(price()),EUR,\(pick("", "0", "1")),\(pick("", "1800", "3600")),\(agency)"
            }
            files["fare_rules"] =
                file("fare_id,route_id,origin_id,destination_id,contains_id", count: 9) {
                    "f\($0 % 4),\(pick("a", "b", "c", "d", "", "")),\(pick("1", "2", "", "")),\(pick("2", "3", "", "")),"
                } + ";f4,,,,\(pick("1", "3"));f4,,,,2"
        } else {
            let priority = pick("", "", ",rule_priority")
            let header = "leg_group_id,network_id,from_area_id,to_area_id,from_timeframe_group_id,fare_product_id"
            files["fare_leg_rules"] = file(header + priority, count: 9) {
                "\(["g", "h", "i"][$0 % 3]),\(pick("bus", "rail", "")),\(pick("in", "", "", "")),\(pick("out", "", "")),"
                    + "\(pick("peak", "", "", "")),p\($0)\(priority.isEmpty ? "" : pick(",", ",1"))"
            }
            files["fare_products"] = file("fare_product_id,amount,currency,fare_media_id", count: 9) {
                "p\($0),\(price()),EUR,\(pick("", "", "cash", "card"))"
            }
            files["fare_transfer_rules"] = file(
                "from_leg_group_id,to_leg_group_id,transfer_count,duration_limit,duration_limit_type,"
                    + "fare_transfer_type,fare_product_id", count: 4
            ) { _ in
                [
                    pick("g,g,-1", "g,g,1", "h,h,-1", "g,h,", "h,g,", ",g,", "h,,"), pick(",", "3600,1", "600,2"),
                    pick("0", "1", "2"), pick("", "p0", "p1"),
                ].joined(separator: ",")
            }
            files["fare_media"] = "fare_media_id,fare_media_type;cash,0;card,2"
            files["timeframes"] = "timeframe_group_id,start_time,end_time,service_id;peak,8:15:00,9:15:00,daily"
            files["fare_leg_join_rules"] = "from_network_id,to_network_id;" + pick("", "", "bus,bus", "rail,rail")
        }
        return TestFeed(fares: files, transfers: pick("", "seated").isEmpty ? [] : [",,4,,,,a1,b1"])
    }

    /// The journeys of `source` as `copy` names them, where it has all their routes, with the amounts of both.
    private func amounts(of source: TestDatabase, in copy: TestDatabase, prefix: String = "") throws -> [[Double?]] {
        let routes = Set(try copy.database.routes().rows.map(\.id))
        return try Self.pairs.flatMap { try source.plan($0, $1).rows }.compactMap { original in
            var journey = original
            for index in journey.legs.indices {
                guard var ride = journey.legs[index].ride else { continue }
                ride.routeID = ride.routeID.map { prefix + $0 }
                guard routes.contains(ride.routeID ?? "") else { return nil }
                func renamed(_ stop: Stop) -> Stop {
                    var stop = stop
                    (stop.id, stop.parentStation) = (prefix + stop.id, stop.parentStation.map { prefix + $0 })
                    return stop
                }
                ride.stopsBetween = ride.stopsBetween.map(renamed)
                journey.legs[index].ride = ride
                journey.legs[index].from.stop = journey.legs[index].from.stop.map(renamed)
                journey.legs[index].to.stop = journey.legs[index].to.stop.map(renamed)
            }
            return [original.fare.amount, try copy.database.fare(of: journey).amount]
        }
    }

    @Test func aMergeDoesNotLetALeftoverFareUndercutOneWithRules() throws {
        let feed = TestFeed(fares: [
            "fare_attributes": "fare_id,price,currency_type,transfers,agency_id;old,1.00,EUR,0,Y;train,3.00,EUR,0,Y",
            "fare_rules": "fare_id,route_id;train,c",
            "fare_leg_rules": "network_id,fare_product_id;bus,single",
            "fare_products": "fare_product_id,amount,currency;single,2.00,EUR",
        ])
        #expect(try TestDatabase(feed).fare("C", "D").amount == 3)
        #expect(try TestDatabase.merge(feed, feed).fare("C", "D").amount == 3)
        #expect(try TestDatabase(feed).cut(FeedFilter(agencies: ["Y"])).fare("C", "D").amount == 3)
    }

    @Test func aMergeRefusesAFareThatItCannotConfine() throws {
        let feed = TestFeed(fares: [
            "fare_attributes": "fare_id,price,currency_type;any,1.00,EUR;train,3.00,EUR",
            "fare_rules": "fare_id,route_id;train,c",
        ])
        let error = #expect(throws: TransitError.self) { try TestDatabase.merge(feed, feed) }
        #expect(error?.message.contains("\"any\"") == true)
    }

    @Test(arguments: 1...2, 0..<12) func everyJourneyKeepsItsPrice(version: Int, seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        let feeds = [randomFeed(version: version, using: &random), randomFeed(version: version, using: &random)]
        let sources = try feeds.map { try TestDatabase($0) }
        let merged = try TestDatabase.merge(feeds[0], feeds[1])
        var all = try amounts(of: sources[0], in: merged) + amounts(of: sources[1], in: merged, prefix: "b:")
        all += try amounts(of: sources[0], in: sources[0].cut(FeedFilter(modes: [.bus])))
        all += try amounts(of: sources[1], in: sources[1].cut(FeedFilter(agencies: ["Y"])))
        #expect(all.count { $0[0] != nil } > 0)
        #expect(all.filter { $0[0] != $0[1] } == [])
    }
}
