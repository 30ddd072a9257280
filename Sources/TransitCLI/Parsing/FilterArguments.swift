import TransitKit

extension Option {
    static let agency: Option = Option(
        "agency", "AGENCY", "Only this agency: an agency_id or a name", occurrence: .repeated)
    fileprivate static let box: Option = Option("bbox", "S,W,N,E", "Only trips that call in this box, each kept whole")
    static let area: Option = Option(
        "area", "FILE", "Only trips that call in a polygon of this GeoJSON file, each kept whole",
        occurrence: .repeated,
        completion: .files)

    /// The options that cut a feed.
    static var filtering: [Option] { [agency, .route, .mode, box, area, .dates] }
}

extension Arguments {
    func feedFilter() throws -> FeedFilter {
        let days = try dayRange()
        var filter = FeedFilter(
            agencies: texts(.agency), routes: texts(.route), modes: try modes(),
            box: try value(
                .box, expected: "south, west, north and east, as in 52.49,13.41,52.51,13.44", parse: Notation.box),
            firstDate: days.first, lastDate: days.last)
        filter.areas = try areas()
        return filter
    }

    func areas(namedBy property: String? = nil) throws -> [NamedArea] {
        try texts(.area).flatMap { try NamedArea.all(inFile: $0, nameProperty: property) }
    }

    /// `FIRST..LAST`, `FIRST..`, `..LAST`, or a date, a month such as `2026-05` or a year by itself.
    func dayRange() throws -> (first: Day?, last: Day?) {
        guard let text = text(.dates) else { return (nil, nil) }
        guard let dots = text.indices.first(where: { text[$0...].hasPrefix("..") }), text != ".." else {
            if let first = CivilDate("\(text)-01-01"), let last = CivilDate("\(text)-12-31") {
                return (.date(first), .date(last))
            }
            let month: [CivilDate] = (1...31).compactMap { CivilDate("\(text)-\($0 < 10 ? "0" : "")\($0)") }
            if let first = month.first, let last = month.last { return (.date(first), .date(last)) }
            let day = try Day(parsing: text)
            return (day, day)
        }
        let ends: [Day?] = try [text[..<dots], text[dots...].dropFirst(2)].map {
            $0.isEmpty ? nil : try Day(parsing: String($0))
        }
        return (ends[0], ends[1])
    }
}
