import TransitAnalysis
import TransitModel
import TransitRendering

/// What a table or a picture of statistics says of the question that it answers.
package struct StatsCaption {
    private let isFrequent: Bool
    /// In minutes: the upper edges of a map's colours.
    private let headwaySteps: [Double]
    private let isEmpty: Bool
    private let subtitle: String

    package init(_ query: StatsQuery, dates: [CivilDate]) {
        isFrequent = query.maxHeadway != nil
        let frequentSteps: [Double]? = query.maxHeadway.map { most in
            [3, 5, 10, 15, 30].filter { .seconds($0 * 60) < most }
        }
        headwaySteps = frequentSteps ?? [5, 10, 15, 30, 60]
        isEmpty = dates.isEmpty
        let often = query.maxHeadway.map { "at least every \(Wording.duration(Int($0.components.seconds)))" }
        let parts =
            dates.uniqued().map { $0.textWithWeekday } + [query.effectiveWindow?.description, often].compactMap { $0 }
        subtitle = parts.joined(separator: ", ")
    }

    func heading(on terminal: Terminal) -> [Line] {
        let text = "\(subtitle). Every and Longest are headways in minutes."
        return isEmpty ? [] : Line.wrapping(text, to: terminal.width ?? .max, .dim)
    }

    func style<Row>(of noun: String) -> MapStyle<Row> {
        MapStyle(title: isFrequent ? "Frequent \(noun)" : "Service on \(noun)", subtitle: subtitle)
    }

    /// Darker for a shorter mean headway, and larger for more departures.
    func style<Row>(of noun: String, count: String, by headways: @escaping (Row) -> Headways) -> MapStyle<Row> {
        var map: MapStyle<Row> = style(of: noun)
        map.color = .classes("Mean headway (min)", strongest: .lowest, limits: headwaySteps) {
            headways($0).meanSeconds.map { Double($0) / 60 }
        }
        map.size = MapSize(count) { Double(headways($0).departures) }
        return map
    }
}

extension Layout where Row == RouteStats {
    package static func routeStats(_ caption: StatsCaption, namesRepeat: Bool, on terminal: Terminal) -> Layout {
        func headways(_ row: Row, _ seconds: (Headways) -> Int?) -> String {
            [row.direction0, row.direction1].compactMap { $0.flatMap(seconds).map(Wording.minutes) }.uniqued()
                .joined(separator: "/")
        }
        var columns: [Column<Row>] = [
            Column("Route") { Line.route($0.route.name, color: $0.route.color, on: terminal) },
            Column("Feed", .ifVaried) { $0.route.feed },
        ]
        if namesRepeat {
            columns.append(Column<Row>("Id", fit: .whole) { $0.route.id })
            columns.append(Column<Row>("Agency", .ifVaried, fit: .dropped) { $0.route.agencyName })
        }
        columns += Column.totals { $0.totals }
        columns += [
            .figure("Every", .ifFilled) { headways($0) { $0.medianSeconds } },
            .figure("Longest", .ifFilled) { headways($0) { $0.longestSeconds } },
            Column("Name", .ifFilled, fit: .dropped) { $0.route.longName == $0.route.name ? nil : $0.route.longName },
        ]
        var layout = Layout(fields: Row.fields, columns: columns, geometry: { $0.route.paths.map(Geometry.lines) })
        layout.heading = caption.heading
        layout.map = caption.style(of: "routes")
        return layout
    }
}

extension Layout where Row == StopStats {
    package static func stopStats(_ caption: StatsCaption) -> Layout {
        var columns: [Column<Row>] = [
            Column("Stop") { $0.stop.name },
            Column("Feed", .ifVaried) { $0.stop.feed },
            Column("Id", fit: .wholeOrDropped) { $0.stop.id },
        ]
        columns += Column.headways(count: "Departures") { $0.headways }
        columns.append(Column.routeNames { $0.routes })
        var layout = Layout(fields: Row.fields, columns: columns, geometry: { $0.stop.coordinate.map(Geometry.point) })
        layout.heading = caption.heading
        layout.map = caption.style(of: "stops", count: "Departures") { $0.headways }
        return layout
    }
}

extension Layout where Row == SegmentStats {
    package static func segmentStats(_ caption: StatsCaption) -> Layout {
        var columns: [Column<Row>] = [
            Column("From") { $0.from.name ?? $0.from.id },
            Column("To") { $0.to.name ?? $0.to.id },
            Column("Feed", .ifVaried) { $0.from.feed },
        ]
        columns += Column.headways(count: "Trips") { $0.headways }
        columns.append(.figure("Length", .ifFilled, fit: .wholeOrDropped) { $0.distance.map(Notation.text) })
        columns.append(.straight { ($0.straightDistance, $0.distance) })
        columns.append(Column.routeNames { $0.routes })
        var layout = Layout(fields: Row.fields, columns: columns, geometry: { $0.path.map(Geometry.line) })
        layout.heading = caption.heading
        layout.map = caption.style(of: "segments", count: "Trips") { $0.headways }
        layout.map.label = { row in
            // A list of many routes would hide the streets that they share.
            let names = row.routes.map { $0.name }.uniqued()
            let label = names.joined(separator: ", ")
            return names.count == 1 || names.count == 2 && label.count <= 10 ? label : nil
        }
        return layout
    }
}

extension Layout where Row == NetworkStats {
    package static var networkStats: Layout {
        let columns: [Column<Row>] = [
            Column("Feed", .ifVaried) { $0.feed },
            Column("Date", fit: .whole) { $0.serviceDate },
            .figure("Routes") { Wording.number($0.routeCount) },
            .figure("Stops") { Wording.number($0.stopCount) },
        ]
        return Layout(
            fields: Row.fields,
            columns: columns + Column<Row>.totals { $0.totals })
    }
}

extension Column {
    /// Text that stands to the right, as numbers do.
    fileprivate static func figure(
        _ title: String, _ presence: ColumnPresence = .always, fit: ColumnFit = .whole,
        _ text: @escaping (Row) -> String?
    ) -> Column {
        Column(title, presence, fit: fit, alignment: .right) { Line(text($0)) }
    }

    fileprivate static func totals(_ totals: @escaping (Row) -> ServiceTotals) -> [Column] {
        [
            .figure("Trips") { Wording.number(totals($0).trips) },
            .figure("First", fit: .wholeOrDropped) { Wording.clock(totals($0).firstDepartureTime) },
            .figure("Last", fit: .wholeOrDropped) { Wording.clock(totals($0).lastDepartureTime) },
            .figure("Hours") { Wording.decimal(totals($0).revenueHours) },
            .figure("km") { totals($0).revenueKilometers.map { Wording.number(Int($0.rounded())) } },
            .straight { (totals($0).straightKilometers, totals($0).revenueKilometers) },
            .figure("km/h", .ifFilled, fit: .wholeOrDropped) { totals($0).speed.map(Wording.decimal) },
            .figure("Peak", fit: .wholeOrDropped) { Wording.number(totals($0).peakTrips) },
            .figure("Vehicles", .ifFilled) { totals($0).peakVehicles.map(Wording.number) },
        ]
    }

    /// The share of a length that is straight lines. A feed with good shapes has no such column.
    fileprivate static func straight(_ lengths: @escaping (Row) -> (straight: Double?, whole: Double?)) -> Column {
        .figure("Straight", .ifFilled, fit: .wholeOrDropped) { row in
            guard case (let straight?, let whole?) = lengths(row), whole > 0 else { return nil }
            let percent = Int((straight / whole * 100).rounded())
            return percent > 0 ? "\(percent)%" : nil
        }
    }

    fileprivate static func headways(count: String, _ headways: @escaping (Row) -> Headways) -> [Column] {
        [
            .figure(count) { Wording.number(headways($0).departures) },
            .figure("First", fit: .wholeOrDropped) { Wording.clock(headways($0).firstDepartureTime) },
            .figure("Last", fit: .wholeOrDropped) { Wording.clock(headways($0).lastDepartureTime) },
            .figure("Every", .ifFilled) { headways($0).medianSeconds.map(Wording.minutes) },
            .figure("Longest", .ifFilled) { headways($0).longestSeconds.map(Wording.minutes) },
        ]
    }

    fileprivate static func routeNames(_ routes: @escaping (Row) -> [Route]) -> Column {
        Column("Routes") { routes($0).map { $0.name }.uniqued().joined(separator: ", ") }
    }
}
