import TransitModel
import TransitQuery
import TransitRendering
import TransitRouting

extension Journey {
    /// Wide enough for an indent and `~08:30`.
    private static let clockWidth: Int = 7

    /// A heading, then each time and place with the way to the next between them.
    func itinerary(on terminal: Terminal) -> [TextLine] {
        let shown = legs.count == 1 ? legs : legs.filter { !$0.goesNowhere }
        var lines = [heading]
        for (index, leg) in shown.enumerated() {
            let (before, after) = (index > 0 ? shown[index - 1] : nil, shown.dropFirst(index + 1).first)
            guard let ride = leg.ride else {
                // Two walks follow each other at a place that the journey was asked to pass.
                if before?.ride == nil { lines.append(line(at: leg.departsAt, leg.from)) }
                let distance = leg.goesNowhere ? nil : leg.distance.map { " \(Notation.text(meters: $0))" }
                let walk = "walk\(distance ?? "")\(manner(of: leg)), \(Wording.travelTime(leg.durationSeconds))"
                if let exit = leg.exit { lines.append(step(TextLine("out by \(exit.name ?? exit.id)", .dim))) }
                lines.append(step(TextLine(walk, .dim)))
                if let way = leg.entrance { lines.append(step(TextLine("in by \(way.name ?? way.id)", .dim))) }
                if after == nil { lines.append(line(at: leg.arrivesAt, leg.to)) }
                continue
            }
            if let before, let pause = pause(before: leg, after: before) { lines.append(step(TextLine(pause, .dim))) }
            lines += self.lines(for: ride, of: leg, getsOff: after?.ride?.staysSeated != true, on: terminal)
        }
        return (lines + ticketLines).map { $0.truncated(to: terminal.width) }
    }

    /// Such as `08:10-08:42 U1 > M5`, for a status bar.
    var summary: String {
        let parts = legs.compactMap { leg in
            leg.ride.map { $0.routeName ?? leg.mode.rawValue } ?? leg.longWalk.map { "walk \($0)" }
        }
        return "\(departsAt.clockText)-\(arrivesAt.clockText)\(dayMark(of: arrivesAt)) "
            + (parts.isEmpty ? "walk" : parts.joined(separator: " > ")) + (fare.total.map { " (\($0))" } ?? "")
    }

    private var heading: TextLine {
        let end = arrivesAt.date == departsAt.date ? arrivesAt.clockText : arrivesAt.shortText
        return TextLine("\(departsAt.shortText) to \(end)", .bold)
            + TextLine("  \(Wording.travelTime(durationSeconds)), \(changes)" + (stepFree == .yes ? ", step-free" : ""))
            + TextLine(fare.total.map { ", \($0)" })
    }

    /// What to buy, and for which rides. None where the heading says it all.
    private var ticketLines: [TextLine] {
        func routes(at places: [Int]) -> String {
            places.map { legs[$0].ride?.routeName ?? legs[$0].mode.rawValue }.joined(separator: ", ")
        }
        let names = fare.tickets.map { [$0.name, $0.rider, $0.medium].compactMap { $0 }.uniqued() }
        guard !names.isEmpty, names != [[]] || !fare.isComplete else { return [] }
        let unpriced = legs.indices.filter { place in
            legs[place].ride != nil && !fare.tickets.contains { $0.legs.contains(place) }
        }
        return zip(fare.tickets, names).map { ticket, names in
            TextLine("  \(ticket.price) for \(routes(at: ticket.legs))")
                + TextLine(names.isEmpty ? nil : " (\(names.joined(separator: ", ")))", .dim)
        } + (unpriced.isEmpty ? [] : [TextLine("  no fare is known for \(routes(at: unpriced))", .yellow)])
    }

    private var changes: String {
        if legs.allSatisfy({ $0.ride == nil }) { return "on foot" }
        let walks = legs.compactMap(\.longWalk).map { "a walk of \($0)" }
        return ([transfers == 0 ? "direct" : Wording.count(transfers, "transfer")] + walks).joined(separator: ", ")
    }

    /// Room for `+1` after the times of a journey that ends on another day.
    private var dayWidth: Int { dayMark(of: arrivesAt).count }

    private func dayMark(of time: Timestamp) -> String {
        let days = time.date.dayNumber - departsAt.date.dayNumber
        return days == 0 ? "" : days > 0 ? "+\(days)" : "\(days)"
    }

    private func lines(for ride: Ride, of leg: Leg, getsOff: Bool, on terminal: Terminal) -> [TextLine] {
        // The tilde marks the timetable's estimates, so a predicted time goes without it.
        let timing = ride.status == .scheduled ? ride.timing : .scheduled
        let (pickup, dropOff) = (ride.staysSeated ? nil : ride.pickupType, getsOff ? ride.dropOffType : nil)
        let arrangements =
            pickup == dropOff
            ? [Self.arrangement(pickup, toBe: "picked up and set down")]
            : [Self.arrangement(pickup, toBe: "picked up"), Self.arrangement(dropOff, toBe: "set down")]
        var lines = [
            line(at: leg.departsAt, leg.from, timing: timing, delay: ride.departureDelaySeconds, track: ride.fromTrack)
        ]
        lines += ride.summary(of: leg, within: terminal.width.map { $0 - step(TextLine()).width }, on: terminal).map(
            step)
        lines += arrangements.compactMap { $0 }.map { step(TextLine($0, .yellow)) }
        lines += (ride.stops ?? []).map {
            step(TextLine("\($0.arrivesAt.clockText)\(dayMark(of: $0.arrivesAt))  \(Waypoint($0.stop).label)", .dim))
        }
        lines.append(
            line(at: leg.arrivesAt, leg.to, timing: timing, delay: ride.arrivalDelaySeconds)
                + TextLine(ride.isArrivalEstimated ? "  (estimated from earlier stops)" : nil, .dim))
        return lines
    }

    private func line(
        at time: Timestamp, _ place: Waypoint, timing: TimingKind = .scheduled, delay: Int? = nil, track: String? = nil
    ) -> TextLine {
        let clock = time.clockLine(timing: timing, style: .bold).padded(to: Self.clockWidth, .right)
        let platform = track.map { ", track \($0)" } ?? place.stop?.platformCode.map { ", platform \($0)" }
        return clock + TextLine(dayMark(of: time), .yellow).padded(to: dayWidth) + TextLine("  \(place.label)")
            + TextLine(platform) + (delay.map { TextLine("  ") + TextLine.delay($0) } ?? TextLine())
    }

    private func step(_ text: TextLine) -> TextLine {
        TextLine().padded(to: Self.clockWidth + dayWidth + 4) + text
    }

    /// Where no walk follows streets, all are straight, and saying so each time would only be noise.
    private func manner(of walk: Leg) -> String {
        if walk.walkKind == .streets { return " along streets" }
        return followsStreets && walk.walkKind == .straight ? " in a straight line" : ""
    }

    /// What a rider does before a ride, other than walking. Nil where that is next to nothing.
    private func pause(before leg: Leg, after earlier: Leg) -> String? {
        let seconds = leg.departsAt.unixTime - earlier.arrivesAt.unixTime
        let length = Wording.travelTime(seconds)
        if leg.ride?.staysSeated == true { return seconds < 60 ? "stay seated" : "stay seated, \(length)" }
        if earlier.ride != nil { return "change, \(length)" }
        return seconds < 60 ? nil : "wait \(length)"
    }

    /// What a `pickup_type` or `drop_off_type` asks of the rider.
    private static func arrangement(_ type: Int?, toBe outcome: String) -> String? {
        switch type {
        case 2: "book with the agency to be \(outcome)"
        case 3: "arrange with the driver to be \(outcome)"
        default: nil
        }
    }
}

extension Journey.Leg {
    /// In metres. A rider wants to know of a longer walk before reading the itinerary.
    private static let longestOrdinaryWalk: Double = 500

    /// The length of a walk that is worth a mention in a summary.
    fileprivate var longWalk: String? {
        distance.flatMap { $0 > Self.longestOrdinaryWalk ? Notation.text(meters: $0) : nil }
    }

    /// A walk of 0 m, as between platforms that a feed gives one position.
    fileprivate var goesNowhere: Bool {
        ride == nil && (distance.map { $0 < 0.5 } ?? (durationSeconds == 0))
    }
}

extension Journey.Ride {
    /// One line, or two where the vehicle's names leave no room for the length of the ride.
    fileprivate func summary(of leg: Journey.Leg, within width: Int?, on terminal: Terminal) -> [TextLine] {
        let number = tripShortName.flatMap { $0 == routeName || $0 == destination ? nil : " (\($0))" }
        let vehicle =
            TextLine(leg.mode == .other ? nil : Wording.phrase(leg.mode.rawValue) + " ")
            + TextLine.route(routeName, color: routeColor, on: terminal) + TextLine(number)
            + TextLine(destination.map { " to \($0)" })
        let length =
            TextLine(
                "\(Wording.count(stopsBetween.count + 1, "stop")), \(Wording.travelTime(leg.durationSeconds))", .dim)
            + TextLine(status == .added ? "  extra trip" : nil, .green)
        let joined = vehicle + TextLine(", ", .dim) + length
        return joined.width <= width ?? .max ? [joined] : [vehicle, length]
    }
}

extension Journey.Waypoint {
    /// A stop's name, else its id, or a point's name, else its position.
    var label: String {
        stop.map { $0.name ?? $0.id } ?? placeName ?? coordinate.map { "\($0.latitude),\($0.longitude)" } ?? ""
    }
}
