import TransitModel
import TransitQuery
import TransitRendering

/// How a board of departures looks to people: its title, its columns, and its rows in a status bar.
package final class BoardTable {
    /// On a wide terminal, the clock stays near the columns.
    private static let widestTitle: Int = 58
    /// What feeds put between a station's name and its platform's.
    private static let separators: Set<Character> = Set(" -–,/:")

    let query: DepartureQuery
    /// Nil for all stops, and for rows that are written as they come.
    private let subject: BoardSubject?
    private let rows: [Departure]
    private let terminal: Terminal

    /// The rows decide which columns say something.
    package init(
        _ query: DepartureQuery, about subject: BoardSubject? = nil, rows: [Departure] = [], on terminal: Terminal
    ) {
        self.query = query
        self.subject = subject
        self.rows = rows
        self.terminal = terminal
    }

    /// The place, with the board's clock or service date at the right.
    func title(on terminal: Terminal) -> [Line] {
        guard let subject, !subject.stopNames.isEmpty else { return [] }
        let clock = Line(subject.opensAt.map { "\($0.date.weekdayText) \($0.shortText)" } ?? serviceDateText, .bold)
        let noun = query.listsArrivals ? "Arrivals" : "Departures"
        let place = Line("\(noun) \(placeText(of: subject))\(subject.destinationName.map { " to \($0)" } ?? "")", .bold)
        let room = terminal.width.map { max(0, $0 - clock.width - 2) }
        let left = place.truncatedInMiddle(to: room ?? .max).padded(to: min(room ?? 0, Self.widestTitle))
        return [(left + Line("  ") + clock).truncated(to: terminal.width)]
    }

    /// When a vehicle comes. `forecast` gives nil on a board without realtime data.
    @inline(__always)
    func timeColumns<Row>(scheduled: @escaping (Row) -> Departure, forecast: @escaping (Row) -> Live<Departure>?)
        -> [Column<Row>]
    {
        let clock = Column<Row>(query.listsArrivals ? "Arrives" : "Leaves", fit: .whole, alignment: .right) {
            [self] row in
            let (planned, timing) = (plannedTime(of: scheduled(row)), scheduled(row).timing)
            guard let live = forecast(row) else { return planned.clockLine(timing: timing, style: .bold) }
            return live.clockLine(expected: live.expectedAt, scheduled: planned, timing: timing, style: .bold)
        }
        let day = Column<Row>("Day", .ifFilled, fit: .whole) { [self] row in
            dayText(of: forecast(row)?.expectedAt ?? plannedTime(of: scheduled(row)), in: scheduled(row))
        }
        guard let subject, subject.opensAt != nil else { return [day, clock] }
        let wait = Column<Row>("", .ifFilled, fit: .wholeOrDropped) { [self] row -> String? in
            guard forecast(row)?.willNotCome != true, let opening = subject.opening(for: scheduled(row)) else {
                return nil
            }
            return Wording.wait((forecast(row)?.expectedAt ?? plannedTime(of: scheduled(row))).unixTime - opening)
        }
        return [day, clock, wait]
    }

    /// Which vehicle it is, where it goes, and where to get on.
    var tripColumns: [Column<Departure>] {
        let numberTitle = rows.contains { $0.mode == .rail && $0.tripShortName != nil } ? "Train" : "Number"
        let (terminal, listsArrivals) = (terminal, query.listsArrivals)
        let vehicle: [Column<Departure>] = [
            Column("Route") { Line.route($0.routeName, color: $0.routeColor, on: terminal) },
            Column(numberTitle, .ifFilled) {
                $0.tripShortName == $0.routeName || $0.tripShortName == $0.destination ? nil : $0.tripShortName
            },
            Column("Name", .ifFilled, fit: .dropped) { $0.trainName },
            Column("To") { $0.destination },
        ]
        let arrival = Column<Departure>("Arrives", fit: .whole, alignment: .right) { Line($0.destinationClock) }
        let rest: [Column<Departure>] = [
            Column("Track", .ifFilled) { $0.track == $0.platformCode ? nil : $0.track },
            Column("Note", .ifFilled) { Line($0.bookingNote(isArrival: listsArrivals), .yellow) },
            Column("Feed", .ifVaried, fit: .dropped) { $0.feed },
            Column("Trip", fit: .droppedFirst) { Line($0.tripID, .dim) },
        ]
        return vehicle + (query.destination == nil ? [] : [arrival]) + stopColumns + rest
    }

    /// `08:07 (+2) U1 Sternwarte`: the expected time comes first.
    func summary(of row: Live<Departure>) -> String {
        let time = row.expectedAt ?? plannedTime(of: row.scheduled)
        let minutesLate = (row.delaySeconds ?? 0) / 60
        let change =
            row.willNotCome
            ? "(\(row.status.rawValue))" : minutesLate == 0 ? nil : "(\(minutesLate > 0 ? "+" : "")\(minutesLate))"
        let arrival = row.scheduled.destinationClock.map { "arrives \($0)" }
        let booking = row.scheduled.bookingNote(isArrival: query.listsArrivals).map { "(\($0))" }
        let track = row.scheduled.track.map { "track \($0)" }
        let when = [dayText(of: time, in: row.scheduled), time.clockText, change]
        return (when + [row.routeName, arrival ?? row.destination, track, booking]).compactMap { $0 }.joined(
            separator: " ")
    }

    /// Feeds name a platform or bay by its code, at the end of the stop's name, or in its description.
    private var stopColumns: [Column<Departure>] {
        let platform = Column<Departure>("Platform", .ifFilled) { $0.platformCode }
        guard let subject, query.isForOnePlace else {
            return [Column("Stop", fit: .shortenedInMiddle) { $0.stopName }, platform]
        }
        let names = rows.compactMap(\.stopName).uniqued()
        let shared = subject.stopNames.sharedWords
        let hasPlatforms = rows.allSatisfy { $0.platformCode != nil }
        guard !subject.platformsShareOneName, names.contains(where: { $0 != shared }) else {
            let details = Column<Departure>("Where", .ifVaried, fit: .shortenedInMiddle) { $0.stopDetails }
            return hasPlatforms ? [platform] : [platform, details]
        }
        let stop = Column<Departure>("Stop", fit: hasPlatforms ? .droppedFirst : .shortenedInMiddle) { row -> String? in
            guard let name = row.stopName, name.hasPrefix(shared) else { return row.stopName }
            let rest = name.dropFirst(shared.count)
            return rest.prefix(1).allSatisfy(Self.separators.contains)
                ? String(rest.drop(while: Self.separators.contains)) : name
        }
        return [stop, platform]
    }

    private var serviceDateText: String? {
        rows.first.map { $0.serviceDate.textWithWeekday }
    }

    private func placeText(of subject: BoardSubject) -> String {
        let names = subject.stopNames
        if case .circle(let center, let radius) = query.origin {
            return "within \(Notation.text(meters: radius)) of \(center.latitude),\(center.longitude)"
        }
        let preposition = query.listsArrivals ? "at" : "from"
        if query.isForOnePlace, !names.sharedWords.isEmpty { return "\(preposition) \(names.sharedWords)" }
        let listed = names.count > 2 ? [names[0], "\(names.count - 1) more"] : names
        return "\(preposition) \(listed.joined(separator: " and "))"
    }

    private func plannedTime(of row: Departure) -> Timestamp {
        query.listsArrivals ? row.arrivesAt : row.departsAt
    }

    /// Nil on the day that the title gives, and a weekday within the week after it.
    private func dayText(of time: Timestamp, in row: Departure) -> String? {
        guard let subject else { return time.date.description }
        let today = subject.opening(for: row).map { Timestamp(unixTime: $0, utcOffset: time.utcOffset).date }
        switch time.date.dayNumber - (today ?? row.serviceDate).dayNumber {
        case 0: return nil
        case 1..<7: return time.date.weekdayText
        default: return time.date.description
        }
    }
}

extension DepartureQuery {
    fileprivate var isForOnePlace: Bool {
        guard case .stops(let names) = origin else { return false }
        return names.count == 1
    }
}

extension Departure {
    /// The arrival at the query's destination, with the number of days by which its date is later.
    fileprivate var destinationClock: String? {
        guard let time = toExpectedAt ?? toArrivesAt else { return nil }
        let days = time.date.dayNumber - departsAt.date.dayNumber
        return time.clockText + (days > 0 ? " +\(days)d" : "")
    }

    /// Railways give a train's name as its route's long name, beside its number or its kind.
    fileprivate var trainName: String? {
        mode == .rail && ![routeName, tripShortName, destination].contains(routeLongName) ? routeLongName : nil
    }

    fileprivate func bookingNote(isArrival: Bool) -> String? {
        isArrival
            ? Wording.booking(dropOffType: dropOffType)
            : Wording.booking(pickupType: pickupType, dropOffType: toDropOffType)
    }
}

extension [String] {
    /// The words that all begin with, less any last ones that only lead up to what differs: `Central` for
    /// `Central - Bay 1` and `Central - Bay 2`.
    fileprivate var sharedWords: String {
        guard let first, contains(where: { $0 != first }) else { return first ?? "" }
        let all = map { $0.split(separator: " ", omittingEmptySubsequences: false) }
        var shared = all.reduce(all[0]) { shared, words in zip(shared, words).prefix { $0 == $1 }.map { $0.0 } }
        // A lone number or letter says little without the word before it.
        let endsInLabel = all.contains { $0.count == shared.count + 1 && $0[shared.count].count <= 3 }
        if endsInLabel, !all.contains(where: { $0.count == shared.count }) { shared = shared.dropLast() }
        while let last = shared.last, !last.contains(where: { $0.isLetter || $0.isNumber }) { shared.removeLast() }
        return shared.joined(separator: " ")
    }
}
