import TransitFeedIO
import TransitModel
import TransitStore

/// What the rest of an import needs to know of stops.txt. A stop's number is its key.
struct Stops {
    private(set) var ids: Interner = Interner()
    private(set) var outlines: [StopOutline] = []
    /// The line of each entrance, node and boarding area, by its number.
    private var unlistedLines: [Int: Int] = [:]

    init(zones: inout Zones, context: ImportContext) throws {
        let (lat, lon) = (GTFSFile.stops.index(of: "stop_lat"), GTFSFile.stops.index(of: "stop_lon"))
        let (type, parent) = (GTFSFile.stops.index(of: "location_type"), GTFSFile.stops.index(of: "parent_station"))
        let (id, zone) = (GTFSFile.stops.index(of: "stop_id"), GTFSFile.stops.index(of: "stop_timezone"))
        let wheelchair = GTFSFile.stops.index(of: "wheelchair_boarding")
        let file = context.contents.known["stops"]?.name ?? ""
        var zoneKeys: [Int] = []
        var parentIDs = Interner()
        var children: [(stop: Int, parentID: Int)] = []
        ids = try RowFileReader.read(.stops, context: context, derivedColumns: ["zone_key", "has_position"]) {
            row, batch in
            let position = Self.position(latitude: row[lat].double, longitude: row[lon].double)
            // Nodes and boarding areas need no position.
            if position == nil, row[type].int ?? 0 < 3 {
                context.report(.noPosition, in: .stops, line: row.line, field: "stop_id", value: row[id].bytes.string)
            }
            if !row[parent].isNull, row[type].int == 1 {
                context.report(
                    .nestedStation, in: .stops, line: row.line, field: "stop_id", value: row[id].bytes.string)
            } else if !row[parent].isNull {
                children.append((outlines.count, parentIDs.insert(row[parent].bytes).index))
            }
            let zoneKey =
                row[zone].isNull
                ? 0 : try zones.key(for: row[zone].bytes.string, file: file, line: row.line, field: "stop_timezone")
            let outline = StopOutline(
                position: position, locationType: row[type].int ?? 0, wheelchairBoarding: row[wheelchair].int ?? 0)
            if !outline.isStopOrStation { unlistedLines[outlines.count] = row.line }
            zoneKeys.append(zoneKey)
            outlines.append(outline)
            batch.append(zoneKey)
            batch.append(position != nil)
        }
        let links = children.compactMap { child -> (stop: StopKey, parent: StopKey, zone: ZoneKey)? in
            guard let parent = parentIDs.withBytes(at: child.parentID, ids.index(of:)), parent != child.stop else {
                return nil
            }
            return (StopKey(staged: child.stop), StopKey(staged: parent), ZoneKey(staged: zoneKeys[parent]))
        }
        // A parent may come after its child in the file.
        try context.writer.setParents(links)
        for link in links {
            outlines[link.stop.index].parentKey = link.parent
            outlines[link.parent.index].hasChildren = true
        }
    }

    /// Whether any entrance, node or boarding area has no parent.
    var hasOrphans: Bool { unlistedLines.keys.contains { outlines[$0].parentKey == nil } }

    /// Reads transfers.txt, and notes which stops it names.
    mutating func readTransfers(context: ImportContext) throws {
        let fields = ["from_stop_id", "to_stop_id"].map(GTFSFile.transfers.index(of:))
        try RowFileReader.read(.transfers, context: context) { row, _ in
            for field in fields {
                if let stop = ids.index(of: row[field].bytes) { outlines[stop].hasRules = true }
            }
        }
    }

    /// Gives a notice for each entrance, node and boarding area at which a trip calls.
    func reportCallsAtEntrances(in pool: PatternPool, context: ImportContext) {
        guard !unlistedLines.isEmpty else { return }
        var unreported = unlistedLines
        for pattern in 0..<pool.patternCount {
            for call in pool.pattern(at: pattern).calls {
                guard let stop = call.stopNumber, let line = unreported.removeValue(forKey: stop) else { continue }
                context.report(.callAtEntrance, in: .stops, line: line, field: "stop_id", value: ids.string(at: stop))
            }
        }
    }

    private static func position(latitude: Double?, longitude: Double?) -> Coordinate? {
        guard let latitude, let longitude, latitude != 0 || longitude != 0 else { return nil }
        let position = Coordinate(latitude: latitude, longitude: longitude)
        return position.isValid ? position : nil
    }
}
