import TransitModel
import TransitRendering
import TransitRouting
import TransitStore

extension Layout where Row == ReachedStop {
    package static func reachedStops(_ rows: [ReachedStop]) -> Layout {
        // A map has at most six equal steps, in minutes.
        let longest = max(1, ((rows.last?.travelSeconds ?? 0) + 59) / 60)
        let step = [1, 2, 5, 10, 15, 20, 30, 60, 120, 240].first { $0 * 6 >= longest } ?? (longest / 1440 + 1) * 240
        let limits = stride(from: step, to: longest + step, by: step).map { Double(min($0, longest)) }
        let columns: [Column<ReachedStop>] = [
            Column("Date", .ifVaried, fit: .whole) { $0.arrivesAt.date },
            Column("Arrives", fit: .whole, alignment: .right) { TextLine($0.arrivesAt.clockText, .bold) },
            Column("After", fit: .whole, alignment: .right) { TextLine(Wording.travelTime($0.travelSeconds)) },
            Column("Transfers", fit: .whole) { $0.transfers },
            Column("Stop") { TextLine($0.stop.name, $0.stop.isStation ? .bold : .plain) },
            Column("Platform", .ifFilled, fit: .dropped) { $0.stop.platformCode },
            Column("Feed", .ifVaried) { $0.stop.feed },
            Column("Id", fit: .whole) { $0.stop.id },
        ]
        return Layout(
            fields: Row.fields, columns: columns,
            geometry: { $0.stop.coordinate.map(Geometry.point) },
            map: MapStyle(
                title: "Stops by travel time",
                color: .classes("Minutes", strongest: .lowest, limits: limits) {
                    (Double($0.travelSeconds) / 60).rounded(.up)
                }))
    }
}

extension Layout where Row == Isochrone {
    package static func isochrones(_ rows: [Isochrone]) -> Layout {
        let columns: [Column<Isochrone>] = [
            Column("Within", fit: .whole, alignment: .right) { TextLine(Wording.travelTime($0.withinSeconds), .bold) },
            Column("Area", fit: .whole, alignment: .right) { row in
                let hundredths = Int((row.squareMeters / 1e4).rounded())
                return TextLine("\(Wording.number(hundredths / 100)).\(hundredths / 10 % 10)\(hundredths % 10) km²")
            },
            Column("Parts", fit: .whole) { $0.polygons.count },
        ]
        func minutes(_ row: Isochrone) -> Double { Double(row.withinSeconds) / 60 }
        var layout = Layout(
            fields: Row.fields, columns: columns, geometry: { .polygons($0.polygons) },
            map: MapStyle(
                title: "Areas by travel time",
                color: .classes("Minutes", strongest: .lowest, limits: rows.map(minutes), value: minutes),
                credit: rows.contains { $0.followsStreets } ? Streets.attribution : nil))
        // Blocks and yards with no street through them would pepper the picture.
        layout.map.smallestHole = 400 * 400
        let straight = "No streets here: walks are straight lines"
        if let widest = rows.last, widest.followsStreets, !widest.straightWalks.isEmpty {
            let circles = widest.straightWalks.map { (center: $0.center, radius: $0.meters) }
            layout.map.overlays = { _ in [.hatching(circles, meaning: straight)] }
        } else if !rows.contains(where: \.followsStreets) {
            layout.map.note = straight
        }
        return layout
    }
}

extension Layout {
    /// Has a map of what is in reach show where and when the rider sets out, and on which lines. Nil changes nothing.
    package func showing(_ sketch: ReachSketch?, window: Duration? = nil) -> Layout {
        guard let sketch else { return self }
        let mostBadges = 20
        let routes: [MapOverlay] = sketch.routes.enumerated().map { rank, ridden in
            let (route, isMajor) = (ridden.route, [.rail, .subway, .tram, .monorail].contains(ridden.route.mode))
            let badge = isMajor || rank < mostBadges ? MapCategory(route.name, color: route.color) : nil
            return .route(ridden.paths, width: isMajor || sketch.routes.count <= 6 ? 2 : 0.8, badge: badge)
        }
        let pin = sketch.origin.map { [MapOverlay.pin($0, name: sketch.originName ?? "Start")] } ?? []
        var layout = self
        layout.map.title = sketch.originName.map { "Travel time from \($0)" } ?? map.title
        layout.map.subtitle = Wording.settingOut(at: sketch.start, window: window)
        layout.map.overlays = { [overlays = map.overlays] in overlays($0) + routes + pin }
        return layout
    }
}

extension Wording {
    static func settingOut(at start: Timestamp, window: Duration?) -> String {
        let length = window.map { travelTime(Int($0.components.seconds)) }
        let spread: String = length.map { ", and every minute for \($0) (the median)" } ?? ""
        return "Setting out on \(start.date.textWithWeekday) at \(start.clockText)\(spread)"
    }
}
