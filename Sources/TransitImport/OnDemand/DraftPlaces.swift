import TransitCSV
import TransitFeedIO
import TransitModel

/// What a `stop_id` may name in a draft of GTFS-Flex, besides a stop.
///
/// An adopted group holds only stops. So a draft's group or area falls apart into its zones, and a group of its stops.
struct DraftPlaces {
    enum DraftPlace {
        case zone(CopiedCell)
        case group(CopiedCell)
    }

    /// A location group or an area.
    private struct Gathering {
        var name: CopiedCell = []
        var members: [CopiedCell] = []
    }

    private let stopIDs: Interner
    private let zoneIDs: Interner
    private let context: ImportContext
    private var groups: [CopiedCell: Gathering] = [:]
    private var areas: [CopiedCell: Gathering] = [:]
    /// By each id that a stop time names in place of a stop.
    private var named: [CopiedCell: [DraftPlace]] = [:]

    init(stopIDs: Interner, zoneIDs: Interner, context: ImportContext) throws {
        self.stopIDs = stopIDs
        self.zoneIDs = zoneIDs
        self.context = context
        groups = try gatherings(in: [.locationGroups, .locationGroupStops], prefix: "location_group")
        areas = try gatherings(in: [.areas, .stopAreas], prefix: "area")
    }

    /// Nil for a stop's id, and for one that names nothing.
    mutating func resolve(_ id: Bytes) -> [DraftPlace]? {
        guard !id.isEmpty, stopIDs.index(of: id) == nil else { return nil }
        let id = CopiedCell(id)
        if let places = named[id] { return places }
        if isZone(id) {
            named[id] = [.zone(id)]
        } else if let members = (groups[id] ?? areas[id])?.members.uniqued() {
            let zones = members.filter(isZone).map(DraftPlace.zone)
            named[id] = zones.isEmpty || zones.count < members.count ? [.group(id)] + zones : zones
        }
        return named[id]
    }

    /// What `resolve` has given for this id.
    subscript(id: CopiedCell) -> [DraftPlace]? { named[id] }

    /// Lists the groups and their stops as the adopted form does, and takes out the zones that stop times now name.
    func rewrite() throws {
        let newGroups = named.filter { id, places in
            if case .group? = places.first { groups[id] == nil } else { false }
        }.keys.ordered { $0.lexicographicallyPrecedes($1) }
        var memberships = newGroups.flatMap { id in (areas[id]?.members ?? []).uniqued().map { [id, $0] } }

        var list = try TextTable(.locationGroups, context: context)
        let listedMembers = list.takeColumn("location_id")
        if listedMembers != nil || !newGroups.isEmpty {
            let (id, name) = (list.column("location_group_id"), list.column("location_group_name"))
            memberships += zip(list.rows, listedMembers ?? []).filter { !$1.isEmpty }.map { [$0[id], $1] }.uniqued()
            if listedMembers != nil { list.rows = list.rows.uniqued { $0[id] } }
            for row in list.rows.indices { list.rows[row][name] = groups[list.rows[row][id]]?.name ?? [] }
            list.append(newGroups.map { [$0, areas[$0]?.name ?? []] }, under: [id, name])
            try list.write()
        }

        memberships.removeAll { isTakenOver(member: $0[1], of: $0[0]) }
        if !memberships.isEmpty {
            var stops = try TextTable(.locationGroupStops, context: context)
            let columns = [stops.column("location_group_id"), stops.column("stop_id")]
            stops.append(memberships, under: columns)
            try stops.write()
        }

        guard areas.contains(where: { id, area in area.members.contains { isTakenOver(member: $0, of: id) } })
        else { return }
        var stopAreas = try TextTable(.stopAreas, context: context)
        let (area, stop) = (stopAreas.column("area_id"), stopAreas.column("stop_id"))
        stopAreas.rows.removeAll { isTakenOver(member: $0[stop], of: $0[area]) }
        try stopAreas.write()
    }

    private func isZone(_ id: CopiedCell) -> Bool {
        id.withUnsafeBytes { stopIDs.index(of: $0) == nil && zoneIDs.index(of: $0) != nil }
    }

    private func isTakenOver(member: CopiedCell, of gathering: CopiedCell) -> Bool {
        named[gathering] != nil && isZone(member)
    }

    private func gatherings(in definitions: [GTFSFile], prefix: String) throws -> [CopiedCell: Gathering] {
        var gatherings: [CopiedCell: Gathering] = [:]
        for definition in definitions {
            guard let file = context.contents.known[definition.name] else { continue }
            let table = try FeedTable(peekingAt: file, as: definition, context: context)
            let (id, name) = (table.column(of: "\(prefix)_id"), table.column(of: "\(prefix)_name"))
            let member = table.column(headed: "stop_id") ?? table.column(headed: "location_id") ?? FeedTable.absent
            while table.isTable, let row = try table.next() {
                let key = CopiedCell(row[id])
                if gatherings[key]?.name.isEmpty ?? true {
                    gatherings[key, default: Gathering()].name = CopiedCell(row[name])
                }
                if !row[member].isEmpty { gatherings[key]?.members.append(CopiedCell(row[member])) }
            }
        }
        return gatherings
    }
}

/// A small file, held whole in order to change it. One that the feed lacks starts empty.
private struct TextTable {
    var rows: [[CopiedCell]] = []
    private var header: [String] = []
    private let definition: GTFSFile
    private let context: ImportContext

    /// Rows that do not fit the header get no notice until `write`, since the file may be left as it is.
    init(_ definition: GTFSFile, context: ImportContext) throws {
        self.definition = definition
        self.context = context
        guard let file = context.contents.known[definition.name] else { return }
        let table = try FeedTable(peekingAt: file, as: definition, context: context)
        header = table.csv.header
        while table.isTable, let row = try table.next() {
            rows.append(row.copiedCells)
        }
    }

    /// Adds the column if it is not there.
    mutating func column(_ name: String) -> Int {
        if let column = header.map(HeaderName.normal).firstIndex(of: name) { return column }
        header.append(name)
        for row in rows.indices { rows[row].append([]) }
        return header.count - 1
    }

    mutating func takeColumn(_ name: String) -> [CopiedCell]? {
        guard let column = header.map(HeaderName.normal).firstIndex(of: name) else { return nil }
        header.remove(at: column)
        return rows.indices.map { rows[$0].remove(at: column) }
    }

    mutating func append(_ newRows: [[CopiedCell]], under columns: [Int]) {
        for cells in newRows {
            var row = [CopiedCell](repeating: [], count: header.count)
            for (column, cell) in zip(columns, cells) { row[column] = cell }
            rows.append(row)
        }
    }

    func write() throws {
        if let original = context.contents.known[definition.name] {
            let table = try FeedTable(original, as: definition, context: context)
            while table.isTable, try table.next() != nil {}
        }
        var file = try RewrittenFile(definition, context: context)
        try file.append(header.map { CopiedCell($0.utf8) })
        for row in rows { try file.append(row) }
        try file.finish()
    }
}
