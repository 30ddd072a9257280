import TransitModel
import TransitQuery

/// What an id stands for. Ids of different kinds never collide.
enum IDKind: String {
    case agency = "agency_id"
    /// Stops, location groups and the zones of locations.geojson share their ids.
    case place = "stop_id"
    case route = "route_id"
    case trip = "trip_id"
    case service = "service_id"
    case shape = "shape_id"
    case block = "block_id"
    case zone = "zone_id"
    case level = "level_id"
    case pathway = "pathway_id"
    case fare = "fare_id"
    case timeframe = "timeframe_group_id"
    case riderCategory = "rider_category_id"
    case fareMedium = "fare_media_id"
    case fareProduct = "fare_product_id"
    case legGroup = "leg_group_id"
    case network = "network_id"
    case area = "area_id"
    case bookingRule = "booking_rule_id"
    case attribution = "attribution_id"

    /// The kinds that a cut takes a column for by its name alone, where GTFS does not define it.
    static let inExtensions: [IDKind] = [.agency, .place, .route, .trip, .service, .shape, .fare]

    /// A name means the same in every file.
    static let byColumnName: [String: IDKind] = Dictionary(
        GTFSFile.all.flatMap(\.fields).compactMap { field in kind(of: field).map { (field.name, $0) } }
    ) { first, _ in first }

    /// The kind of the ids in a column, if it has ids.
    init?(column: String, of table: String) {
        let isDefined = GTFSFile.named(table)?.fields.contains { $0.name == column } ?? false
        guard let kind = Self.byColumnName[column], isDefined || Self.inExtensions.contains(kind) else { return nil }
        self = kind
    }

    /// The kind of a translation's `record_id`.
    init?(recordOf translation: FeedRow) {
        guard let field = translation.translatedFile?.recordIDField, let kind = Self.byColumnName[field.name]
        else { return nil }
        self = kind
    }

    /// The kind of a translation's `record_sub_id`, where that is an id: the second field of its table's key.
    init?(subRecordOf translation: FeedRow) {
        let key = translation.translatedFile?.fields.filter { $0.keyPart != nil } ?? []
        guard key.count > 1, let kind = Self.byColumnName[key[1].name] else { return nil }
        self = kind
    }

    /// A kind is named for the field that defines its ids, and to which the others refer.
    private static func kind(of field: GTFSField) -> IDKind? {
        let definer = field.references.first?.split(separator: ".").last.map(String.init) ?? field.name
        // `id` is that of a zone in locations.geojson.
        return ["location_group_id", "id"].contains(definer) ? .place : IDKind(rawValue: definer)
    }

    /// The places and kinds of those columns that have ids.
    static func columns(among columns: [String], of table: String) -> [(index: Int, kind: IDKind)] {
        columns.enumerated().compactMap { index, name in IDKind(column: name, of: table).map { (index, $0) } }
    }
}

extension GTFSFile {
    /// The field by which a translation names a row: the first of the key.
    var recordIDField: GTFSField? { fields.first { $0.keyPart != nil } }
}

extension FeedRow {
    fileprivate var translatedFile: GTFSFile? { text("table_name").flatMap { GTFSFile.named($0.string) } }
}

/// Some ids of each kind.
struct IDSets {
    private var sets: [IDKind: Set<ExactText>] = [:]

    subscript(kind: IDKind) -> Set<ExactText> {
        get { sets[kind] ?? [] }
        set { sets[kind] = newValue }
    }

    mutating func insert(from row: FeedRow, columns: [(index: Int, kind: IDKind)]) {
        for (index, kind) in columns {
            if let id = ExactText(cell: row.cells[index]) { sets[kind, default: []].insert(id) }
        }
    }

    /// Whether a row has one of these ids in a column. A blank is none.
    func has(_ id: ExactText?, as kind: IDKind) -> Bool {
        id.map(self[kind].contains) ?? false
    }
}
