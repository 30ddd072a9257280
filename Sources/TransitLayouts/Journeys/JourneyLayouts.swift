import TransitQuery
import TransitRendering
import TransitRouting
import TransitStore

extension Layout where Row == Journey {
    package static var journeys: Layout {
        Layout(
            fields: Row.fields, geometry: { .lines($0.legs.map(\.path)) },
            view: { journeys, terminal in Array(journeys.map { $0.itinerary(on: terminal) }.joined(separator: [Line()]))
            }, summary: { $0.summary },
            map: MapStyle(
                title: "Journeys",
                color: .categories("Times") { MapCategory("\($0.departsAt.clockText) to \($0.arrivesAt.clockText)") }))
    }
}

extension Layout {
    /// The layout with OpenStreetMap's credit, if a map of the journeys draws its streets.
    package func crediting(_ journeys: [Journey]) -> Layout {
        var layout = self
        if journeys.contains(where: \.followsStreets) { layout.map.credit = Streets.attribution }
        return layout
    }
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
                row.leg.ride.map { Line.route($0.routeName, color: $0.routeColor, on: terminal) } ?? Line("walk", .dim)
            },
            Column("Towards", .ifFilled, fit: .dropped) { $0.leg.ride?.destination },
            Column("From") { $0.leg.from.label },
            Column("To") { $0.leg.to.label },
            Column("Fare", .ifFilled, fit: .whole, alignment: .right) { Line($0.fare.total?.description) },
            Column("Book", .ifFilled, fit: .whole) { Line($0.leg.ride?.mustBeArranged == true ? "yes" : nil) },
            Column("Trip", .ifFilled, fit: .dropped) { Line($0.leg.ride?.tripID, .dim) },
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
