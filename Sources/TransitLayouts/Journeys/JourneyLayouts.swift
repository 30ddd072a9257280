import TransitModel
import TransitQuery
import TransitRendering
import TransitRouting
import TransitStore

extension Layout where Row == Journey {
    package static var journeys: Layout {
        var layout = Layout(
            fields: Row.fields, geometry: { .lines($0.legs.map(\.path)) },
            view: { journeys, terminal in
                Array(journeys.map { $0.itinerary(on: terminal) }.joined(separator: [TextLine()]))
            }, summary: { $0.summary },
            map: MapStyle(title: "Journeys"))
        layout.map.color = .categories("Times") { journey in
            let routes = journey.legs.compactMap { $0.ride?.routeName }
            let way = journey.legs.allSatisfy { $0.ride == nil } ? " on foot" : routes.isEmpty ? "" : " by "
            let times = "\(journey.departsAt.clockText) to \(journey.arrivesAt.clockText)"
            return MapCategory(times + way + routes.joined(separator: ", "))
        }
        layout.map.stacksLines = true
        return layout
    }
}

extension Layout {
    /// The layout with what a map says of the journeys: their ends, changes and routes, and whose streets they walk.
    package func captioned(for journeys: [Journey]) -> Layout {
        var layout = self
        layout.map.overlays = { _ in journeys.overlays }
        if let from = journeys.first?.legs.first?.from.name, let to = journeys.first?.legs.last?.to.name {
            layout.map.title = "From \(from) to \(to)"
        }
        layout.map.subtitle = journeys.first?.departsAt.date.textWithWeekday
        if journeys.contains(where: \.followsStreets) { layout.map.credit = Streets.attribution }
        return layout
    }
}

extension [Journey] {
    fileprivate var overlays: [MapOverlay] {
        guard let from = first?.legs.first?.from, let to = first?.legs.last?.to else { return [] }
        let rides = flatMap(\.legs).filter { $0.ride != nil }
        let ends: [MapOverlay] = [(from, "Start"), (to, "End")].compactMap { end, fallback in
            end.coordinate.map { .pin($0, name: end.name ?? fallback) }
        }
        let stops: [MapOverlay] = rides.flatMap { [$0.from, $0.to] }.uniqued(by: \.label)
            .filter { $0.label != from.label && $0.label != to.label }
            .compactMap { stop in stop.coordinate.map { .stop($0, name: stop.label) } }
        let routes: [MapOverlay] = rides.map { leg in
            .route(
                [leg.path], width: 0, badge: leg.ride?.routeName.map { MapCategory($0, color: leg.ride?.routeColor) })
        }
        return ends + stops + routes + [.walks(flatMap(\.legs).filter { $0.ride == nil }.map(\.path))]
    }
}

extension Journey.Waypoint {
    /// Nil for a bare position.
    fileprivate var name: String? { stop?.name ?? placeName }
}

extension Journey {
    var followsStreets: Bool { legs.contains { $0.walkKind == .streets } }
}

/// A leg as a row of its own.
package struct NumberedLeg: Sendable {
    /// Counts from 1.
    let journey: Int
    let leg: Journey.Leg
    /// The tickets that are first used on it, so that a journey's legs add up to its fare.
    let fare: Fare

    package static func all(in journeys: [Journey]) -> [NumberedLeg] {
        zip(1..., journeys).flatMap { number, journey in
            journey.legs.enumerated().map { place, leg in
                let tickets = journey.fare.tickets.filter { $0.legs.contains(place) }
                let fare = Fare(
                    tickets: tickets.filter { $0.legs.first == place }, isComplete: leg.ride == nil || !tickets.isEmpty)
                return NumberedLeg(journey: number, leg: leg, fare: fare)
            }
        }
    }
}

extension Layout where Row == NumberedLeg {
    package static func legs(on terminal: Terminal) -> Layout {
        let columns: [Column<NumberedLeg>] = [
            Column("Journey", fit: .whole) { $0.journey },
            Column("Leaves", fit: .whole) { $0.leg.departsAt.shortText },
            Column("Arrives", fit: .whole) {
                ($0.leg.ride?.isArrivalEstimated == true ? "~" : "") + $0.leg.arrivesAt.clockText
            },
            Column("Route") { row in
                row.leg.ride.map { TextLine.route($0.routeName, color: $0.routeColor, on: terminal) }
                    ?? TextLine("walk", .dim)
            },
            Column("Towards", .ifFilled, fit: .dropped) { $0.leg.ride?.destination },
            Column("From") { $0.leg.from.label },
            Column("To") { $0.leg.to.label },
            Column("Fare", .ifFilled, fit: .whole, alignment: .right) { TextLine($0.fare.total?.description) },
            Column("Book", .ifFilled, fit: .whole) { TextLine($0.leg.ride?.mustBeArranged == true ? "yes" : nil) },
            Column("Trip", .ifFilled, fit: .dropped) { TextLine($0.leg.ride?.tripID, .dim) },
        ]
        return Layout(
            fields: [
                .field("journey") { $0.journey }, .part(Journey.Leg.fields) { $0.leg },
                .part(Fare.summaryFields) { $0.fare },
            ],
            columns: columns, geometry: { .line($0.leg.path) }, map: MapStyle(title: "Journeys"))
    }
}

extension Journey.Ride {
    fileprivate var mustBeArranged: Bool {
        [pickupType ?? 0, dropOffType ?? 0].contains { (type: Int) in type == 2 || type == 3 }
    }
}
