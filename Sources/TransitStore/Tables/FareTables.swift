import TransitModel
import TransitSQLite

/// What one feed says of fares, in both versions of GTFS.
package struct FareTables {
    /// Which fares a feed has.
    package struct Contents: Sendable {
        package var hasFareClasses: Bool = false
        /// Whether fare_rules.txt is known to name each of those.
        package var hasRulesForAllClasses: Bool = false
        package var hasLegRules: Bool = false
        package var hasProducts: Bool = false
        package var hasSeveralAgencies: Bool = false
    }

    /// A smaller table is read about as quickly without an index, which would add to the start of every command.
    private static let fewestIndexedRows: Int = 200
    private static let classColumns: String = "price, currency_type, transfers, transfer_duration, agency_id"
    private static let draftConditions: [String] = [
        "contains_area_id", "contains_exactly_area_set_id", "min_distance", "max_distance", "service_id",
    ]

    let database: Database
    let keys: KeyRange

    /// Makes what finds a journey's fares quickly, for the feeds that lack it. Queries can do without.
    static func createMissingIndexes(in database: Database) throws {
        let indexes = [
            ("_fare_attributes", "fare_id"), ("_fare_rules", "origin_id, destination_id"),
            ("_fare_products", "fare_product_id"), ("_fare_leg_rules", "from_area_id, to_area_id"),
            ("_stop_areas", "stop_id"), ("_route_networks", "route_id"),
            // For a user's SQL, which would take seconds to join the two files of version 1.
            ("_fare_rules", "fare_id"),
        ]
        for (table, columns) in indexes
        where try database.fetchInt("SELECT 1 FROM main.\(table) LIMIT 1 OFFSET \(fewestIndexedRows)") != nil {
            let name = "\(table)_by_\(columns.prefix { $0 != "," })"
            try database.executeStatements("CREATE INDEX IF NOT EXISTS main.\(name) ON \(table)(\(columns))")
        }
        // A feed's keys are bound, since SQLite would read all the rules for each fare if they came from the outer row.
        let uncounted = "SELECT file_key FROM main._files WHERE view_name = 'fare_attributes' AND content IS NULL"
        let count = withoutRulesSQL("count(*)", keys: "?1 >> 32 << 32 AND ?1 | 0xFFFFFFFF")
        for key in try database.fetchAll(uncounted, [], as: { $0.int(at: 0) }) {
            try database.executeUpdate("UPDATE main._files SET content = (\(count)) WHERE file_key = ?1", [key])
        }
    }

    private static func withoutRulesSQL(_ columns: String, keys: String) -> String {
        """
        SELECT \(columns) FROM main._fare_attributes WHERE row_key BETWEEN \(keys) AND fare_id NOT IN (
            SELECT fare_id FROM main._fare_rules WHERE row_key BETWEEN \(keys) AND fare_id IS NOT NULL)
        """
    }

    package func contents() throws -> Contents {
        var contents = Contents()
        let sql = """
            SELECT view_name, row_count, content IS 0 FROM _files WHERE file_key BETWEEN ? AND ? AND row_count > 0
            """
        try database.forEachRow(sql, keys.bounds) { row in
            switch row.string(at: 0) {
            case "fare_attributes": (contents.hasFareClasses, contents.hasRulesForAllClasses) = (true, row.bool(at: 2))
            case "fare_leg_rules": contents.hasLegRules = true
            case "fare_products": contents.hasProducts = true
            case "agency": contents.hasSeveralAgencies = row.int(at: 1) > 1
            default: break
            }
        }
        return contents
    }

    /// The names of the files that its import was told to leave out, and whether it left out any row of the others.
    package func omissions() throws -> (files: [Substring], hasSkippedRows: Bool) {
        try database.fetchFirst("SELECT option_skip, skipped_rows FROM _feeds WHERE feed_key = ? >> 32", [keys.first]) {
            ($0.optionalString(at: 0)?.split(separator: ",") ?? [], $0.bool(at: 1))
        } ?? ([], false)
    }

    // MARK: Version 1

    package func classes() -> RowsByID<FareClass> {
        RowsByID(Self.classColumns, from: "_fare_attributes", by: "fare_id", in: self, read: Self.fareClass)
    }

    package func classesWithoutRules() throws -> [FareClass] {
        let sql = Self.withoutRulesSQL("fare_id, NULL, \(Self.classColumns)", keys: "?1 AND ?2")
        return try database.fetchAll(sql, keys.bounds, as: Self.fareClass)
    }

    /// By the zones of origin and destination.
    package func rules() -> RowsByID<FareRule> {
        RowsByID("fare_id, route_id, contains_id", from: "_fare_rules", by: "origin_id", "destination_id", in: self) {
            FareRule(
                fareID: $0.string(at: 2), routeID: $0.optionalString(at: 3), containedZoneID: $0.optionalString(at: 4))
        }
    }

    package func zonesOfStops() -> RowsByID<String?> {
        ids("zone_id", from: "_stops", key: "stop_key", by: "stop_id")
    }

    /// A route that names no agency is the first agency's.
    package func agenciesOfRoutes() -> RowsByID<String?> {
        let agency = "coalesce(agency_id, (SELECT agency_id FROM _agency WHERE row_key = ?1))"
        return ids(agency, from: "_routes", key: "route_key", by: "route_id")
    }

    private static func fareClass(in row: ResultSet) -> FareClass {
        FareClass(
            id: row.string(at: 0), price: row.optionalString(at: 2), currency: row.optionalString(at: 3),
            transfers: row.optionalInt(at: 4), transferSeconds: row.optionalInt(at: 5),
            agencyID: row.optionalString(at: 6))
    }

    // MARK: Version 2

    /// By the areas of departure and arrival. Whether the file has priorities decides what its blanks mean.
    package func legRules() throws -> (rules: RowsByID<FareLegRule>, havePriorities: Bool) {
        let file =
            try database.fetchKeys(
                "SELECT file_key FROM _files WHERE file_key BETWEEN ? AND ? AND view_name = 'fare_leg_rules'",
                keys.bounds
            ) as [FileKey]
        let columns = try file.flatMap(FilesTable(database: database).columns)
        func draftCell(_ name: String) -> String {
            columns.first { $0.name == name }?.extraIndex.map { "json_extract(extra_cells, '$[\($0)]')" } ?? "NULL"
        }
        let cells = """
            leg_group_id, network_id, from_timeframe_group_id, to_timeframe_group_id, fare_product_id, rule_priority,
            \(draftCell("transfer_only")), coalesce(\(Self.draftConditions.map(draftCell).joined(separator: ", ")))
            """
        let rules = RowsByID(cells, from: "_fare_leg_rules", by: "from_area_id", "to_area_id", in: self) {
            FareLegRule(
                groupID: $0.optionalString(at: 2), networkID: $0.optionalString(at: 3),
                fromTimeframeID: $0.optionalString(at: 4), toTimeframeID: $0.optionalString(at: 5),
                productID: $0.optionalString(at: 6), priority: $0.int(at: 7), isOnlyForTransfers: $0.bool(at: 8),
                hasDraftCondition: !$0.isNull(at: 9))
        }
        return (rules, columns.contains { $0.name == "rule_priority" })
    }

    /// By the two networks.
    package func joinRules() -> RowsByID<FareJoinRule> {
        RowsByID(
            "from_stop_id, to_stop_id", from: "_fare_leg_join_rules", by: "from_network_id", "to_network_id", in: self
        ) { FareJoinRule(fromStopID: $0.optionalString(at: 2), toStopID: $0.optionalString(at: 3)) }
    }

    /// By the two leg groups.
    package func transferRules() -> RowsByID<FareTransferRule> {
        RowsByID(
            "transfer_count, duration_limit, duration_limit_type, fare_transfer_type, fare_product_id",
            from: "_fare_transfer_rules", by: "from_leg_group_id", "to_leg_group_id", in: self
        ) {
            FareTransferRule(
                count: $0.optionalInt(at: 2), limitSeconds: $0.optionalInt(at: 3), limitType: $0.optionalInt(at: 4),
                type: $0.optionalInt(at: 5), productID: $0.optionalString(at: 6))
        }
    }

    package func products() -> RowsByID<FareProduct> {
        RowsByID(
            "fare_product_name, rider_category_id, fare_media_id, amount, currency", from: "_fare_products",
            by: "fare_product_id", in: self
        ) {
            FareProduct(
                id: $0.string(at: 0), name: $0.optionalString(at: 2), riderID: $0.optionalString(at: 3),
                mediumID: $0.optionalString(at: 4), amount: $0.optionalString(at: 5), currency: $0.optionalString(at: 6)
            )
        }
    }

    package func areasOfStops() -> RowsByID<String?> {
        ids("area_id", from: "_stop_areas", by: "stop_id")
    }

    package func networksOfRoutes() -> RowsByID<String?> {
        let network = """
            coalesce((SELECT network_id FROM _route_networks WHERE row_key BETWEEN ?1 AND ?2 AND route_id = t.route_id),
                network_id)
            """
        return ids(network, from: "_routes", key: "route_key", by: "route_id")
    }

    package func timeframes() throws -> [Timeframe] {
        let sql = """
            SELECT timeframe_group_id, start_time, end_time,
                (SELECT service_key FROM _services WHERE service_id = t.service_id AND +service_key BETWEEN ?1 AND ?2)
            FROM _timeframes t WHERE row_key BETWEEN ?1 AND ?2
            """
        return try database.fetchAll(sql, keys.bounds) {
            Timeframe(
                groupID: $0.string(at: 0), startSeconds: $0.optionalString(at: 1).flatMap(ServiceTime.seconds) ?? 0,
                endSeconds: $0.optionalString(at: 2).flatMap(ServiceTime.seconds) ?? Gregorian.secondsPerDay,
                serviceKey: $0.optionalKey(at: 3))
        }
    }

    package func riders() throws -> [FareChoice] {
        try choices(
            """
            SELECT rider_category_id, rider_category_name, is_default_fare_category IS 1 FROM _rider_categories
            WHERE row_key BETWEEN ? AND ?
            """)
    }

    /// Cash comes first, then paper, cards and apps.
    package func media() throws -> [FareChoice] {
        try choices(
            """
            SELECT fare_media_id, fare_media_name, 0 FROM _fare_media WHERE row_key BETWEEN ? AND ?
            ORDER BY fare_media_type, row_key
            """)
    }

    private func choices(_ sql: String) throws -> [FareChoice] {
        try database.fetchAll(sql, keys.bounds) {
            FareChoice(
                id: $0.string(at: 0), name: $0.optionalString(at: 1) ?? $0.string(at: 0), isDefault: $0.bool(at: 2))
        }
    }

    private func ids(_ column: String, from table: String, key: String = "row_key", by id: String) -> RowsByID<String?>
    {
        RowsByID(column, from: table, key: key, by: id, in: self) { $0.optionalString(at: 2) }
    }
}

extension Tables {
    package func fares(of feed: FeedKey) -> FareTables { FareTables(database: database, keys: feed.rows) }
}
