import TransitModel
import TransitSystem

/// Reads one release's fares of version 2 as rules. A product is known by where it applies.
struct FareReader {
    /// What a product costs some riders with one means of payment.
    private struct Price {
        let name: String?
        let conditions: [RuleCondition]
        let text: String
    }

    private static let legColumns: [RuleColumn] = [
        ("network_id", "on network", .network), ("from_area_id", "from area", .area), ("to_area_id", "to area", .area),
        ("from_timeframe_group_id", "starting in timeframe", .timeframe),
        ("to_timeframe_group_id", "ending in timeframe", .timeframe),
    ]
    /// By `fare_media_type`, `fare_transfer_type` and `duration_limit_type`.
    private static let media: [String?: String] = [
        "0": "cash", "1": "paper ticket", "2": "transit card", "3": "bank card", "4": "app",
    ]
    private static let sums: [String?: String] = [
        "0": "on top of the first leg", "1": "on top of both legs", "2": "in place of both legs",
    ]
    private static let spans: [String?: String] = [
        "0": "departure to arrival", "1": "departure to departure", "2": "arrival to departure",
        "3": "arrival to arrival",
    ]

    let files: RuleFiles
    let vocabulary: SubjectNumbers
    let cancellation: Cancellation

    /// The conditions of the rules of each leg group.
    func legGroups() throws -> [(id: String, conditions: [RuleCondition])] {
        try files[.fareLegRules].compactMap { row in
            try cancellation.check()
            guard let id = row["leg_group_id"] else { return nil }
            return vocabulary.conditions(of: row, in: Self.legColumns).map { (id, $0) }
        }
    }

    func rules() throws -> [ComparedRule] {
        let prices = try pricesByProduct()
        /// A rule for each price of the row's product.
        func priced(_ row: RuleRow, in file: GTFSFile, _ conditions: [RuleCondition], terms: [String?])
            -> [ComparedRule]
        {
            let offered =
                row["fare_product_id"].map { prices[$0] ?? [] } ?? [Price(name: nil, conditions: [], text: "free")]
            return offered.map { ComparedRule(file, conditions + $0.conditions, terms: [$0.text] + terms) }
        }
        var rules: [ComparedRule] = []
        // Only the order of priorities counts.
        let priorities = Set(files[.fareLegRules].map(Self.priority)).sorted()
        for row in files[.fareLegRules] {
            try cancellation.check()
            guard let conditions = vocabulary.conditions(of: row, in: Self.legColumns) else { continue }
            let rank = priorities.partitionPoint { $0 >= Self.priority(of: row) }
            rules += priced(row, in: .fareLegRules, conditions, terms: [rank == 0 ? nil : "priority level \(rank)"])
        }
        for row in files[.fareTransferRules] {
            try cancellation.check()
            guard let conditions = conditions(ofTransfer: row) else { continue }
            let limit = row["duration_limit"].map { "within \(ComparedRule.duration($0))" }
            let span = Self.spans[row["duration_limit_type"]].map { "from \($0)" }
            let terms = [Self.sums[row["fare_transfer_type"]], limit, limit == nil ? nil : span]
            rules += priced(row, in: .fareTransferRules, conditions, terms: terms)
        }
        let used = Set((files[.fareLegRules] + files[.fareTransferRules]).map { $0["fare_product_id"] })
        for id in files[.fareProducts].map({ $0["fare_product_id"] }).uniqued() where !used.contains(id) {
            for price in prices[id, default: []] {
                let product = RuleCondition(wording: price.name ?? "a product with no name")
                rules.append(ComparedRule(.fareProducts, [product] + price.conditions, terms: [price.text]))
            }
        }
        return rules + joinedLegs
    }

    private var joinedLegs: [ComparedRule] {
        let columns: [RuleColumn] = [
            ("from_network_id", "from network", .network), ("from_stop_id", "off at", .stop),
            ("to_network_id", "to network", .network), ("to_stop_id", "on at", .stop),
        ]
        return files[.fareLegJoinRules].compactMap { vocabulary.conditions(of: $0, in: columns) }
            .map { ComparedRule(.fareLegJoinRules, $0, terms: ["priced as one leg"]) }
    }

    private func conditions(ofTransfer row: RuleRow) -> [RuleCondition]? {
        let columns: [RuleColumn] = [
            ("from_leg_group_id", "from leg group", .legGroup), ("to_leg_group_id", "to leg group", .legGroup),
        ]
        let count = row["transfer_count"].flatMap { $0 == "-1" ? nil : RuleCondition(wording: "up to transfer \($0)") }
        return vocabulary.conditions(of: row, in: columns).map { $0 + [count].compactMap { $0 } }
    }

    private func pricesByProduct() throws -> [String?: [Price]] {
        let riders = files.rows(of: .riderCategories, by: "rider_category_id")
        let media = files.rows(of: .fareMedia, by: "fare_media_id")
        var prices: [String?: [Price]] = [:]
        for product in files[.fareProducts] {
            try cancellation.check()
            let (rider, medium) = (riders[product["rider_category_id"]]?.first, media[product["fare_media_id"]]?.first)
            let mediumName: String? = medium?["fare_media_name"] ?? Self.media[medium?["fare_media_type"]]
            let wordings: [String?] = [
                rider?["rider_category_name"].map { "for \($0)" }, mediumName.map { "by \($0)" },
            ]
            let parts: [String?] = [
                Self.money(product["amount"], in: product["currency"]), product["fare_product_name"].map { "(\($0))" },
                rider?["is_default_fare_category"] == "1" ? "by default" : nil,
            ]
            prices[product["fare_product_id"], default: []].append(
                Price(
                    name: product["fare_product_name"],
                    conditions: wordings.compactMap { $0.map { RuleCondition(wording: $0) } },
                    text: parts.compactMap { $0 }.joined(separator: " ")))
        }
        return prices
    }

    private static func priority(of row: RuleRow) -> Int {
        row["rule_priority"].flatMap { Int($0) } ?? 0
    }

    /// `2.5` and `2.500` are both `2.50`, and `2.00` is `2`.
    static func money(_ amount: String?, in currency: String?) -> String {
        var text = amount.flatMap { Double($0) }.map { "\($0)" } ?? "no price"
        if text.hasSuffix(".0") { text.removeLast(2) }
        if text.dropLast().last == "." { text += "0" }
        return [text, currency?.uppercased()].compactMap { $0 }.joined(separator: " ")
    }
}
