import TransitBoards
import TransitModel
import TransitQuery
import TransitRendering

/// A route's trips as lines through time and distance. Where rows have times that were observed, those are drawn
/// beside the plan. A busy day is cut into strips, and a branch gets strips of its own.
package struct TimeDistanceChart {
    private typealias Trip = [Live<TripStop>]

    /// One axis, and the trips that run along some of it, with the metres of each of their stops.
    private struct Panel {
        let axis: ChartAxis
        var trips: [(rows: Trip, places: [Int?])] = []

        var height: Double { Double(axis.stops.count * 16).clamped(to: 170...460) }
        var tripsInBusiestHour: Int {
            trips.grouped { ($0.rows[0].departsAt?.unixTime ?? 0) / 3600 }.map(\.count).max() ?? 1
        }
    }

    private static let width: Double = 1200
    private static let plot: (left: Double, width: Double) = (240, 900)
    private static let top: Double = 84
    private static let gap: Double = 64
    private static let mostPanels: Int = 4
    private static let mostStrips: Int = 6

    private let title: String
    private let trips: [Trip]
    private let panels: [Panel]
    private let hasObservations: Bool
    /// The Unix time from which the chart's seconds count: the midnight of the service date.
    private let midnight: Int
    private let window: TimeWindow?

    package init(_ rows: [Live<TripStop>], window: TimeWindow?, title: String?) {
        trips = rows.consecutiveGroups { $1.scheduled.follows($0.scheduled) }.map { $0.filter { $0.departsAt != nil } }
            .filter { $0.count > 1 }
        panels = Self.panels(for: trips)
        hasObservations = rows.contains { $0.expectedAt != nil || $0.status == .cancelled }
        let first = trips.first?[0].scheduled
        midnight = (first?.serviceDate?.dayNumber ?? 0) * Gregorian.secondsPerDay - (first?.departsAt?.utcOffset ?? 0)
        self.window = window
        let names = trips.compactMap { $0[0].routeName }.uniqued().joined(separator: ", ")
        let ends = panels.first.map { panel in
            let (first, last) = (panel.axis.stops[0].shownName, panel.axis.stops[panel.axis.stops.count - 1].shownName)
            return first == last ? ": from \(first) and back" : ": \(first) – \(last)"
        }
        self.title = title ?? ends.map { names + $0 } ?? "No trips"
    }

    /// The first axis is the longest way that is not rare. A way with many stops on no axis yet becomes the next.
    private static func panels(for trips: [Trip]) -> [Panel] {
        let sequences = TimetableGrid.stopNumbers(of: trips.map { $0.map(\.scheduled) })
        let ways = trips.indices.grouped { sequences[$0] }
        let commonest = ways.map(\.count).max() ?? 0
        let ordered = ways.sorted(
            byKey: { ($0.count * 10 < commonest ? 1 : 0, -trips[$0[0]].count, -$0.count) }, using: <)
        var panels: [Panel] = []
        for way in ordered where panels.count < mostPanels {
            let stops = trips[way[0]].map(\.scheduled)
            let places = panels.map { $0.axis.places(of: stops) }
            let unplaced = stops.indices.count { stop in places.allSatisfy { $0[stop] == nil } }
            if unplaced * 3 > stops.count { panels.append(Panel(axis: ChartAxis(along: stops))) }
        }
        for way in ways {
            for index in panels.indices {
                let places = panels[index].axis.places(of: trips[way[0]].map(\.scheduled))
                if places.count(where: { $0 != nil }) > 1 { panels[index].trips += way.map { (trips[$0], places) } }
            }
        }
        return panels
    }

    package func write(to output: Output) throws {
        let strips = panels.flatMap { panel in spans(of: panel).map { (panel: panel, seconds: $0) } }
        let height = strips.reduce(Self.top) { $0 + $1.panel.height + Self.gap } + 24
        let date = trips.first?[0].serviceDate.map {
            "\(Gregorian.weekdayNames[$0.weekday]) \(DayWording.text(of: $0))"
        }
        let subtitle = [date, window?.description, Wording.count(trips.count, "trip")].compactMap { $0 }
        try output.append(
            line: .svgOpening(
                width: Self.width, height: height, title: title, subtitle: subtitle.joined(separator: " · ")))
        try output.append(line: legend)
        var top = Self.top + 24
        for (index, strip) in strips.enumerated() {
            try output.append(line: #"<g transform="translate(\#(Self.plot.left) \#(top))" font-size="11">"#)
            try output.append(line: grid(of: strip.panel, over: strip.seconds))
            let box: Markup = #"y="-2" width="\#(Self.plot.width)" height="\#(strip.panel.height + 4)""#
            try output.append(line: #"<clipPath id="strip\#(index)"><rect \#(box)/></clipPath>"#)
            // Lines that would run together are thinner.
            let room = x(strip.seconds.lowerBound + 3600, in: strip.seconds) / Double(strip.panel.tripsInBusiestHour)
            let stroke = (room / 4).clamped(to: 0.6...1.4)
            try output.append(line: #"<g clip-path="url(#strip\#(index))" fill="none" stroke-width="\#(stroke)">"#)
            try output.append(line: lines(of: strip.panel, over: strip.seconds))
            try output.append(line: "</g>\(numbers(of: strip.panel, over: strip.seconds))</g>")
            top += strip.panel.height + Self.gap
        }
        let drawn = Set(panels.flatMap { $0.trips.map { $0.rows[0].id } }).count
        let notes = [
            drawn < trips.count
                ? "Not drawn, since they go other ways: \(Wording.count(trips.count - drawn, "trip"))" : nil,
            panels.contains { $0.trips.contains { Self.goesBack($0.places) } } ? "The way back is paler" : nil,
            "Distances are in straight lines from stop to stop",
        ]
        try output.append(
            line: """
                <text x="\(Self.width - 20)" y="\(height - 16)" text-anchor="end" font-size="11" fill="#59626d">\
                \(text: notes.compactMap { $0 }.joined(separator: " · "))</text>
                </svg>
                """)
    }

    /// For a trip with two places or more.
    private static func goesBack(_ places: [Int?]) -> Bool {
        let known = places.compactMap { $0 }
        return known[0] > known[1]
    }

    private func seconds(_ time: Timestamp?) -> Int? {
        time.map { $0.unixTime - midnight }
    }

    /// The seconds of each strip. They are short enough that trips stand apart, and that a line has a slope to read.
    private func spans(of panel: Panel) -> [Range<Int>] {
        let runs = panel.trips.map { trip in
            trip.rows.flatMap { [seconds($0.departsAt), seconds($0.expectedAt)] }.compactMap { $0 }
        }
        let (first, last) = (runs.joined().min() ?? 0, runs.joined().max() ?? 0)
        let whole = window?.seconds ?? first.dividedDown(by: 3600) * 3600..<(last.dividedDown(by: 3600) + 1) * 3600
        let longest = runs.map { $0[$0.count - 1] - $0[0] }.max() ?? 0
        let pixelsPerHour = max(panel.tripsInBusiestHour * (hasObservations ? 12 : 7), 64 * 3600 / max(600, longest))
        let count = (whole.count * pixelsPerHour / 3600 / Int(Self.plot.width) + 1).clamped(to: 1...Self.mostStrips)
        guard count > 1 else { return [whole] }
        let length = (whole.count / count + 1799) / 1800 * 1800
        return stride(from: whole.lowerBound, to: whole.upperBound, by: length).map { $0..<$0 + length }
    }

    private func x(_ seconds: Int, in span: Range<Int>) -> Double {
        Double(seconds - span.lowerBound) / Double(span.count) * Self.plot.width
    }

    private func y(_ meters: Int, in panel: Panel) -> Double {
        Double(meters) / Double(panel.axis.length) * panel.height
    }

    private func grid(of panel: Panel, over span: Range<Int>) -> Markup {
        var markup: Markup = ""
        let steps = [300, 600, 900, 1800, 3600, 7200, 21_600, 43_200, 86_400]
        let labelStep = steps.first { span.count / $0 <= 16 } ?? span.count
        let step = steps.first { span.count / $0 <= 48 && labelStep.isMultiple(of: $0) } ?? labelStep
        for time in stride(from: -(-span.lowerBound).dividedDown(by: step) * step, through: span.upperBound, by: step) {
            let (x, isLabelled) = (x(time, in: span), time.isMultiple(of: labelStep))
            markup +=
                ##"<path d="M\##(x) 0V\##(panel.height)" stroke="\##(isLabelled ? "#c9ced4" as Markup : "#eef0f2")"/>"##
            guard isLabelled else { continue }
            let clock = Timestamp(unixTime: time, utcOffset: 0).clockText
            markup +=
                #"<text x="\#(x)" y="\#(panel.height + 30)" text-anchor="middle" font-size="12">\#(text: clock)</text>\#n"#
        }
        // The ends are named first, and then whichever stops have room.
        let last = panel.axis.stops.count - 1
        var named: [Double] = []
        for index in [0, last] + (1..<last) {
            let (meters, y) = (panel.axis.meters[index], y(panel.axis.meters[index], in: panel))
            guard named.allSatisfy({ abs($0 - y) >= 11.5 }) else { continue }
            named.append(y)
            let isEnd = index == 0 || index == last
            let distance = Wording.decimal(Double(meters) / 1000) + (index == 0 ? " km" : "")
            markup += """
                <path d="M-4 \(y)H\(Self.plot.width + 4)" stroke="\(isEnd ? "#59626d" as Markup : "#dfe2e5")"/>\
                <text x="-8" y="\(y + 4)" text-anchor="end"\(isEnd ? #" font-weight="bold""# as Markup : "")>\
                \(text: panel.axis.stops[index].shownName.shortened(to: isEnd ? 32 : 36))</text>\
                <text x="\(Self.plot.width + 8)" y="\(y + 4)" fill="#59626d">\(text: distance)</text>

                """
        }
        return markup
    }

    private static let plannedStyle: Markup = ##"stroke="#a3a9b0""##
    private static let cancelledStyle: Markup = ##"stroke="#c2410c" stroke-dasharray="4 3""##

    private func style(of trip: Trip) -> Markup {
        let names = trips.map { $0[0].routeName }.uniqued()
        let fallback = MapColor.palette[(names.firstIndex(of: trip[0].routeName) ?? 0) % MapColor.palette.count]
        // One route's own colour could pass for the plan's grey, or for a cancellation.
        let own = names.count == 1 && hasObservations ? nil : trip[0].routeColor.flatMap(MapColor.init(hex:))
        return #"stroke="\#(own?.asLine ?? fallback)""#
    }

    private func lines(of panel: Panel, over span: Range<Int>) -> Markup {
        var (planned, observed): (Markup, Markup) = ("", "")
        let styles = Dictionary(trips.uniqued { $0[0].routeName }.map { ($0[0].routeName, style(of: $0)) }) { $1 }
        for (rows, places) in panel.trips {
            func path(_ style: Markup, times: (Live<TripStop>) -> [Timestamp?]) -> Markup {
                var (data, isDown, isSeen): (Markup, Bool, Bool) = ("", false, false)
                var previous: Int?
                for (row, place) in zip(rows, places) {
                    guard let place else {
                        isDown = false
                        continue
                    }
                    for time in times(row).compactMap(seconds).uniqued() {
                        data += "\(isDown ? "L" as Markup : "M")\(x(time, in: span)) \(y(place, in: panel))"
                        isSeen = isSeen || time >= span.lowerBound && (previous ?? time) < span.upperBound
                        (isDown, previous) = (true, time)
                    }
                }
                let name = [rows[0].routeName, rows[0].tripShortName, rows[0].departsAt?.clockText].compactMap { $0 }
                return isSeen
                    ? #"<path \#(style) d="\#(data)"><title>\#(text: name.joined(separator: " "))</title></path>\#n"#
                    : ""
            }
            // The way back is paler, so that the two directions can be read apart.
            let own: Markup =
                "\(styles[rows[0].routeName] ?? "")\(Self.goesBack(places) ? #" opacity=".5""# as Markup : "")"
            let isCancelled = rows.allSatisfy { $0.status == .cancelled }
            if rows[0].status != .added {
                planned += path(isCancelled ? Self.cancelledStyle : hasObservations ? Self.plannedStyle : own) {
                    [$0.arrivesAt, $0.departsAt]
                }
            }
            observed += path(own) { [$0.expectedArrivalAt, $0.expectedAt] }
        }
        return "\(planned)\(observed)"
    }

    /// Each train's number, beyond the edge at which it starts, where there is room.
    private func numbers(of panel: Panel, over span: Range<Int>) -> Markup {
        guard panel.trips.map({ $0.rows[0].scheduled }).haveNumbers else { return "" }
        var markup: Markup = ""
        var taken: [(x: Double, y: Double)] = []
        for (rows, places) in panel.trips {
            guard let first = places.firstIndex(where: { $0 != nil }), let number = rows[0].tripShortName,
                let time = seconds(rows[first].departsAt), span.contains(time)
            else { continue }
            let known = places.compactMap { $0 }
            let (x, y) = (x(time, in: span), y(known[0], in: panel) + (known[0] < known[1] ? -5 : 12))
            guard taken.allSatisfy({ abs($0.y - y) > 9 || abs($0.x - x) > Double(number.count) * 5.2 + 2 }) else {
                continue
            }
            taken.append((x, y))
            markup +=
                #"<text x="\#(x)" y="\#(y)" text-anchor="middle" font-size="9">\#(text: number.shortened(to: 8))</text>"#
        }
        return markup
    }

    private var legend: Markup {
        let routes = trips.uniqued { $0[0].routeName }
        var entries: [(style: Markup, text: String)] = hasObservations ? [(Self.plannedStyle, "planned")] : []
        if routes.count > 1 {
            entries += routes.prefix(6).map { (style(of: $0), ($0[0].routeName ?? "").shortened(to: 16)) }
        } else if hasObservations {
            entries += routes.map { (style(of: $0), "observed") }
        }
        if trips.contains(where: { $0[0].status == .cancelled }) { entries.append((Self.cancelledStyle, "cancelled")) }
        var (markup, right): (Markup, Double) = ("", Self.width - 60)
        for entry in entries.reversed() {
            right -= Double(entry.text.count) * 7 + 44
            markup +=
                #"<path d="M\#(right + 12) 56h24" stroke-width="1.4" \#(entry.style)/><text x="\#(right + 42)" y="60">\#(text: entry.text)</text>"#
        }
        return markup
    }
}
