import TransitFeedIO
import TransitModel
import TransitStore

/// The time zones of a feed's agencies and stops, numbered as they are stored. Zone 0 is the feed's own.
struct Zones {
    private let context: ImportContext
    private(set) var names: [String] = []
    private var agencyIDs: Interner = Interner()
    private var agencyZones: [Int] = []
    private var usedOption: Bool = false

    /// Reads agency.txt.
    init(context: ImportContext) throws {
        self.context = context
        let (id, zone) = (GTFSFile.agency.index(of: "agency_id"), GTFSFile.agency.index(of: "agency_timezone"))
        let file = context.contents.known["agency"]?.name
        try RowFileReader.read(.agency, context: context) { row, _ in
            let name = row[zone].bytes.string
            let key =
                if !name.isEmpty {
                    try key(for: name, file: file ?? "", line: row.line, field: "agency_timezone")
                } else if names.isEmpty {
                    try suppliedKey(because: "\(file ?? "") line \(row.line) has no agency_timezone", file: file)
                } else { 0 }
            if agencyIDs.insert(row[id].bytes).isNew { agencyZones.append(key) }
        }
        if names.isEmpty {
            _ = try suppliedKey(
                because: file.map { "\($0) lists no agency" } ?? "the feed has no agency.txt", file: file)
        }
    }

    /// An unknown agency is taken for the first.
    func key(ofAgency id: Bytes) -> Int {
        id.isEmpty ? 0 : agencyIDs.index(of: id).map { agencyZones[$0] } ?? 0
    }

    mutating func key(for name: String, file: String, line: Int, field: String) throws -> Int {
        if let key = names.firstIndex(of: name) { return key }
        guard ZoneDatabase.zone(named: name) == nil else { return add(name) }
        let key = try optionKey(because: "\(file) line \(line): there is no time zone \"\(name.prefix(60))\"")
        context.notices.record(.timeZoneReplaced, file: file, line: line, field: field, value: name)
        return key
    }

    func write() throws {
        if let given = context.options.timeZone, !usedOption, given != names[0] {
            context.notices.record(.timeZoneUnused, file: "agency.txt", value: given)
        }
        var table = TableWriter<ZonesTable>(.zones, writer: context.writer)
        for name in names { try table.append(name: name) }
        try table.finish()
    }

    private mutating func suppliedKey(because reason: String, file: String?) throws -> Int {
        let key = try optionKey(because: "\(reason), so the feed's time zone is unknown")
        context.notices.record(.timeZoneSupplied, file: file ?? "agency.txt", value: names[key])
        return key
    }

    private mutating func optionKey(because reason: String) throws -> Int {
        guard let given = context.options.timeZone else {
            throw TransitError(
                .invalidInput, reason,
                advice: "Supply one with \(setting: .timeZone, placeholder: "ZONE"), such as Europe/Berlin.")
        }
        usedOption = true
        return names.firstIndex(of: given) ?? add(given)
    }

    private mutating func add(_ name: String) -> Int {
        names.append(name)
        return names.count - 1
    }
}
