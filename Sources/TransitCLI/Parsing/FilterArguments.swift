import TransitKit

extension Option {
    static let agency: Option = Option(
        "agency", "AGENCY", "Only this agency: an agency_id or a name", occurrence: .repeated)
    fileprivate static let box: Option = Option("bbox", "S,W,N,E", "Only trips that call in this box, each kept whole")

    /// The options that cut a feed.
    static var filtering: [Option] { [agency, .route, .mode, box, .dates] }
}

extension Arguments {
    func feedFilter() throws -> FeedFilter {
        let days = try dayRange()
        return FeedFilter(
            agencies: texts(.agency), routes: texts(.route), modes: try modes(),
            box: try value(
                .box, expected: "south, west, north and east, as in 52.49,13.41,52.51,13.44", parse: Notation.box),
            firstDate: days.first, lastDate: days.last)
    }

    /// `FIRST..LAST`, `FIRST..`, `..LAST`, or one date by itself.
    func dayRange() throws -> (first: Day?, last: Day?) {
        guard let text = text(.dates) else { return (nil, nil) }
        guard let dots = text.indices.first(where: { text[$0...].hasPrefix("..") }), text != ".." else {
            let day = try Day(parsing: text)
            return (day, day)
        }
        let ends: [Day?] = try [text[..<dots], text[dots...].dropFirst(2)].map {
            $0.isEmpty ? nil : try Day(parsing: String($0))
        }
        return (ends[0], ends[1])
    }
}
