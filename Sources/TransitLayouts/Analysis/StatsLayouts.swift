import TransitAnalysis
import TransitModel
import TransitRendering

/// What a table or a picture of statistics says of the question that it answers.
package struct StatsCaption {
    fileprivate let query: StatsQuery
    /// In minutes: the upper edges of a map's colours.
    private let headwaySteps: [Double]
    private let isEmpty: Bool
    private let subtitle: String

    package init(_ query: StatsQuery, dates: [CivilDate]) {
        self.init(query, dates: dates.map { ($0, nil) })
    }

    /// `dates` are those of each row.
    package init(_ query: StatsQuery, dates: [(first: CivilDate, last: CivilDate?)]) {
        self.query = query
        let frequentSteps: [Double]? = query.maxHeadway.map { most in
            [3, 5, 10, 15, 30].filter { .seconds($0 * 60) < most }
        }
        headwaySteps = frequentSteps ?? [5, 10, 15, 30, 60]
        isEmpty = dates.isEmpty
        let often = query.maxHeadway.map { "at least every \(Wording.duration(Int($0.components.seconds)))" }
        let days: [String] = dates.uniqued { [$0.first, $0.last] }.map { first, last in
            last.map { "\(first) to \($0)" } ?? first.textWithWeekday
        }
        subtitle = (days + [query.effectiveWindow?.description, often].compactMap { $0 }).joined(separator: ", ")
    }

    /// What was asked, and then a sentence on how to read the columns.
    func heading(_ legend: String?) -> (Terminal) -> [TextLine] {
        let text = ["\(subtitle).", legend].compactMap { $0 }.joined(separator: " ")
        return { isEmpty ? [] : TextLine.wrapping(text, to: $0.width ?? .max, .dim) }
    }

    fileprivate var headingOfHeadways: (Terminal) -> [TextLine] {
        heading("Every and Longest are headways in minutes.")
    }

    fileprivate var headingOfTotals: (Terminal) -> [TextLine] {
        heading(query.areas.isEmpty ? nil : "Trips start in the area, and Passing are all that run in it.")
    }

    /// Nil for what is outside all areas.
    func outline(of area: AreaLabel?) -> Geometry? {
        area?.number.map { .polygons(query.areas[$0 - 1].polygons) }
    }

    func style<Row>(titled title: String) -> MapStyle<Row> {
        MapStyle(title: title, subtitle: subtitle)
    }

    func style<Row>(of noun: String) -> MapStyle<Row> {
        style(titled: query.maxHeadway != nil ? "Frequent \(noun)s" : "Service by \(noun)")
    }

    /// Darker for a shorter mean headway, and larger for more departures.
    func style<Row>(of noun: String, count: String, by headways: @escaping (Row) -> Headways) -> MapStyle<Row> {
        var map: MapStyle<Row> = style(of: noun)
        map.color = .classes("Mean headway (min)", strongest: .lowest, limits: headwaySteps) {
            headways($0).meanSeconds.map { Double($0) / 60 }
        }
        map.wordsForNoValue = "under 2 departures"
        map.size = MapSize(count) { Double(headways($0).departures) }
        return map
    }
}

extension Layout where Row == RouteStats {
    package static func routeStats(_ caption: StatsCaption, namesRepeat: Bool, on terminal: Terminal) -> Layout {
        func minutes(_ directions: Headways?..., of seconds: (Headways) -> Int?) -> String {
            directions.compactMap { $0.flatMap(seconds).map(Wording.minutes) }.uniqued().joined(separator: "/")
        }
        let query = caption.query
        let isOfWholeDate = query.areas.isEmpty && !query.isOfSeveralDates
        var columns: [Column<Row>] = [
            .area(caption) { $0.area },
            Column("Route") { TextLine.route($0.route.name, color: $0.route.color, on: terminal) },
            Column("Feed", .ifVaried) { $0.route.feed },
        ]
        if namesRepeat {
            columns.append(Column<Row>("Id", fit: .whole) { $0.route.id })
            columns.append(Column<Row>("Agency", .ifVaried, fit: .dropped) { $0.route.agencyName })
        }
        columns += Column.trips(withTimes: isOfWholeDate) { $0.totals }
        let periods = query.periods.uniqued()
        for (place, window) in periods.enumerated() {
            columns.append(
                .figure(window.description) { row in
                    let period = row.periods[place]
                    let every = minutes(period.direction0, period.direction1) { $0.medianSeconds }
                    return every.isEmpty && period.totals.trips > 0 ? Wording.count(period.totals.trips, "trip") : every
                })
        }
        if periods.isEmpty {
            columns += Column.work { $0.totals }
            columns += [
                .figure("Every", .ifFilled) { minutes($0.direction0, $0.direction1) { $0.medianSeconds } },
                .figure("Longest", .ifFilled) { minutes($0.direction0, $0.direction1) { $0.longestSeconds } },
            ]
        }
        columns.append(
            Column("Name", .ifFilled, fit: .dropped) { $0.route.longName == $0.route.name ? nil : $0.route.longName })
        var layout = Layout(
            fields: Row.fields(periods: periods).asking(query.extras), columns: columns,
            geometry: { $0.route.paths.map(Geometry.lines) })
        layout.heading = isOfWholeDate ? caption.headingOfHeadways : caption.headingOfTotals
        if !periods.isEmpty { layout.heading = caption.heading("Each period has the median headway in minutes.") }
        layout.map = caption.style(of: "route")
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
        layout.heading = caption.headingOfHeadways
        layout.map = caption.style(of: "stop", count: "Departures") { $0.headways }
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
        layout.heading = caption.headingOfHeadways
        layout.map = caption.style(of: "segment", count: "Trips") { $0.headways }
        layout.map.label = { row in
            // A label for each mix of routes would crowd out those that say where a route goes.
            let names = row.routes.map { $0.name }.uniqued()
            return names.count == 1 ? names[0] : nil
        }
        return layout
    }
}

extension Layout where Row == NetworkStats {
    /// A map shows the areas, by their kilometres.
    package static func networkStats(_ caption: StatsCaption, by grouping: NetworkGrouping?) -> Layout {
        let query = caption.query
        let isPlain = grouping == nil && query.areas.isEmpty && !query.isOfSeveralDates
        var columns: [Column<Row>] = [.area(caption) { $0.area }, Column("Feed", .ifVaried) { $0.feed }]
        if isPlain { columns.append(Column<Row>("Date", fit: .whole) { $0.serviceDate }) }
        if let grouping {
            let total: String? = query.areas.isEmpty ? "Total" : nil
            columns.append(Column<Row>(Wording.sentence(grouping.rawValue, ending: "")) { $0.groupName ?? total })
        }
        columns += [
            .figure("Routes") { Wording.number($0.routeCount) },
            .figure("Stops", .ifFilled) { $0.stopCount.map(Wording.number) },
        ]
        columns += Column.trips(withTimes: isPlain) { $0.totals } + Column.work { $0.totals }
        var layout = Layout(fields: Row.fields(by: grouping).asking(query.extras), columns: columns)
        if !isPlain { layout.heading = caption.headingOfTotals }
        layout.geometry = { caption.outline(of: $0.area) }
        layout.map = caption.style(titled: "Service by area")
        layout.map.color = .classes("Vehicle kilometres") { $0.area?.number == nil ? nil : $0.totals.revenueKilometers }
        layout.map.label = { $0.area?.name }
        layout.map.countsUndrawnRows = false
        return layout
    }
}

extension NetworkStats {
    fileprivate var groupName: String? {
        switch grouping {
        case .hour: hour.flatMap { Wording.clock(ServiceTime.text(seconds: $0 * 3600)) } ?? "On demand"
        case .agency: agencyName ?? agencyID ?? feed
        case .mode: mode.map { Wording.sentence(Wording.phrase($0.rawValue), ending: "") }
        case nil: nil
        }
    }
}

extension Column {
    /// Text that stands to the right, as numbers do.
    static func figure(
        _ title: String, _ presence: ColumnPresence = .always, fit: ColumnFit = .whole,
        _ text: @escaping (Row) -> String?
    ) -> Column {
        Column(title, presence, fit: fit, alignment: .right) { TextLine(text($0)) }
    }

    /// A query without areas has no such column.
    static func area(_ caption: StatsCaption, _ area: @escaping (Row) -> AreaLabel?) -> Column {
        let total: String? = caption.query.areas.isEmpty ? nil : "Total"
        return Column("Area", .ifFilled) { area($0)?.name ?? total }
    }

    fileprivate static func trips(withTimes: Bool, _ totals: @escaping (Row) -> ServiceTotals) -> [Column] {
        let counts: [Column] = [
            .figure("Trips") { Wording.number(totals($0).trips) },
            .figure("Passing", .ifFilled) { totals($0).passingTrips.map(Wording.number) },
        ]
        let times: [Column] = [
            .figure("First", fit: .wholeOrDropped) { Wording.clock(totals($0).firstDepartureTime) },
            .figure("Last", fit: .wholeOrDropped) { Wording.clock(totals($0).lastDepartureTime) },
        ]
        return withTimes ? counts + times : counts
    }

    fileprivate static func work(_ totals: @escaping (Row) -> ServiceTotals) -> [Column] {
        [
            .figure("Hours") { Wording.decimal(totals($0).revenueHours) },
            .figure("km") { totals($0).revenueKilometers.map { Wording.number(Int($0.rounded())) } },
            .straight { (totals($0).straightKilometers, totals($0).revenueKilometers) },
            .figure("km/h", .ifFilled, fit: .wholeOrDropped) { totals($0).speed.map(Wording.decimal) },
            .figure("Peak", .ifFilled, fit: .wholeOrDropped) { totals($0).peakTrips.map(Wording.number) },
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
