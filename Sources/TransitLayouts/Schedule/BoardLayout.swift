import TransitBoards
import TransitModel
import TransitQuery
import TransitRendering

extension Layout where Row == Live<Departure> {
    /// Unless it `isLive`, it has only the fields and columns of the schedule.
    package static func board(_ table: BoardTable, isLive: Bool) -> Layout {
        let status = Column<Row>("Status", .ifFilled, fit: .whole) { $0.statusLine }
        return Layout(
            fields: table.query.choosing(from: Row.fields(isLive: isLive)),
            columns: table.timeColumns + (isLive ? [status] : []) + table.tripColumns,
            geometry: { .point(latitude: $0.scheduled.latitude, longitude: $0.scheduled.longitude) },
            heading: table.title, summary: table.summary)
    }
}

/// How a board of departures looks to people: its title, its columns, and its rows in a status bar.
package final class BoardTable {
    typealias Row = Live<Departure>

    /// On a wide terminal, the clock stays near the columns.
    private static let widestTitle: Int = 58
    /// What feeds put between a station's name and its platform's.
    private static let separators: Set<Character> = Set(" -–,/:")

    let query: DepartureQuery
    /// Nil for all stops, and for rows that are written as they come.
    private let subject: BoardSubject?
    private let rows: [Row]
    private let terminal: Terminal

    /// The rows decide which columns say something.
    package init(
        _ query: DepartureQuery, about subject: BoardSubject? = nil, rows: [Live<Departure>] = [], on terminal: Terminal
    ) {
        self.query = query
        self.subject = subject
        self.rows = rows
        self.terminal = terminal
    }

    /// The place, with the board's clock or service date at the right.
    func title(on terminal: Terminal) -> [TextLine] {
        guard let subject, !subject.stopNames.isEmpty else { return [] }
        let opening = subject.opensAt.map { "\($0.date.weekdayText) \($0.shortText)" }
        let clock = TextLine(opening ?? rows.first?.scheduled.serviceDate.textWithWeekday, .bold)
        let noun = query.listsArrivals ? "Arrivals" : "Departures"
        let place = TextLine(
            "\(noun) \(placeText(of: subject))\(subject.destinationName.map { " to \($0)" } ?? "")", .bold)
        let room = terminal.width.map { max(0, $0 - clock.width - 2) }
        let left = place.truncatedInMiddle(to: room ?? .max).padded(to: min(room ?? 0, Self.widestTitle))
        return [(left + TextLine("  ") + clock).truncated(to: terminal.width)]
    }

    /// When a vehicle comes.
    var timeColumns: [Column<Row>] {
        let day = Column<Row>("Day", .ifFilled, fit: .whole) { TextLine(self.dayText(of: $0)) }
        let clock = Column<Row>(query.listsArrivals ? "Arrives" : "Leaves", fit: .whole, alignment: .right) {
            $0.clockLine(
                expected: $0.expectedAt, scheduled: self.plannedTime(of: $0), timing: $0.scheduled.timing, style: .bold)
        }
        guard let subject, subject.opensAt != nil else { return [day, clock] }
        let wait = Column<Row>("", .ifFilled, fit: .wholeOrDropped) { row in
            guard !row.willNotCome, let opening = subject.opening(for: row.scheduled) else { return TextLine() }
            return TextLine(Wording.wait(self.time(of: row).unixTime - opening))
        }
        return [day, clock, wait]
    }

    /// Which vehicle it is, where it goes, and where to get on.
    var tripColumns: [Column<Row>] {
        let hasTrains = rows.contains { $0.scheduled.mode == .rail && $0.scheduled.tripShortName != nil }
        let (terminal, listsArrivals) = (terminal, query.listsArrivals)
        let vehicle: [Column<Row>] = [
            Column("Route") { TextLine.route($0.scheduled.routeName, color: $0.scheduled.routeColor, on: terminal) },
            Column(hasTrains ? "Train" : "Number", .ifFilled) { TextLine($0.scheduled.vehicleNumber) },
            Column("Name", .ifFilled, fit: .dropped) { TextLine($0.scheduled.trainName) },
            Column("To") { TextLine($0.scheduled.destination) },
        ]
        let arrival = Column<Row>("Arrives", fit: .whole, alignment: .right) { TextLine($0.scheduled.destinationClock) }
        let fare = Column<Row>("Fare", .ifFilled, fit: .whole, alignment: .right) {
            TextLine($0.scheduled.fare?.total?.description)
        }
        let rest: [Column<Row>] = [
            Column("Track", .ifFilled) {
                TextLine($0.scheduled.track == $0.scheduled.platformCode ? nil : $0.scheduled.track)
            },
            Column("Note", .ifFilled) { TextLine($0.scheduled.bookingNote(isArrival: listsArrivals), .yellow) },
            Column("Feed", .ifVaried, fit: .dropped) { TextLine($0.scheduled.feed) },
            Column("Trip", fit: .droppedFirst) { TextLine($0.scheduled.tripID, .dim) },
        ]
        return vehicle + (query.destination == nil ? [] : [arrival, fare]) + stopColumns + rest
    }

    /// `08:07 (+2) U1 Sternwarte`: the expected time comes first.
    func summary(of row: Row) -> String {
        let minutesLate = (row.delaySeconds ?? 0) / 60
        let change =
            row.willNotCome
            ? "(\(row.status.rawValue))" : minutesLate == 0 ? nil : "(\(minutesLate > 0 ? "+" : "")\(minutesLate))"
        let arrival = row.scheduled.destinationClock.map { "arrives \($0)" }
        let booking = row.scheduled.bookingNote(isArrival: query.listsArrivals).map { "(\($0))" }
        let track = row.scheduled.track.map { "track \($0)" }
        let when = [dayText(of: row), time(of: row).clockText, change]
        let what = [row.scheduled.routeName, arrival ?? row.scheduled.destination, track, booking]
        return (when + what).compactMap { $0 }.joined(separator: " ")
    }

    /// Feeds name a platform or bay by its code, at the end of the stop's name, or in its description.
    private var stopColumns: [Column<Row>] {
        let platform = Column<Row>("Platform", .ifFilled) { TextLine($0.scheduled.platformCode) }
        guard let subject, subject.placeName == nil, query.onlyStop != nil else {
            return [Column("Stop", fit: .shortenedInMiddle) { TextLine($0.scheduled.stopName) }, platform]
        }
        let shared = subject.stopNames.sharedWords
        let hasPlatforms = rows.allSatisfy { $0.scheduled.platformCode != nil }
        guard !subject.platformsShareOneName, rows.contains(where: { $0.scheduled.stopName ?? shared != shared }) else {
            let details = Column<Row>("Where", .ifVaried, fit: .shortenedInMiddle) {
                TextLine($0.scheduled.stopDetails)
            }
            return hasPlatforms ? [platform] : [platform, details]
        }
        let stop = Column<Row>("Stop", fit: hasPlatforms ? .droppedFirst : .shortenedInMiddle) { row in
            guard let name = row.scheduled.stopName, name.hasPrefix(shared) else {
                return TextLine(row.scheduled.stopName)
            }
            let rest = name.dropFirst(shared.count)
            let isApart = rest.prefix(1).allSatisfy(Self.separators.contains)
            return TextLine(isApart ? String(rest.drop(while: Self.separators.contains)) : name)
        }
        return [stop, platform]
    }

    private func placeText(of subject: BoardSubject) -> String {
        let names = subject.stopNames
        if case .circle(let center, let radius) = query.origin {
            return "within \(Notation.text(meters: radius)) of \(center.latitude),\(center.longitude)"
        }
        if let place = subject.placeName {
            return "within \(Notation.text(meters: query.radius ?? QueryLimits.defaultRadius)) of \(place)"
        }
        let preposition = query.listsArrivals ? "at" : "from"
        if query.onlyStop != nil, let name = names.commonName { return "\(preposition) \(name)" }
        let listed = names.count > 2 ? [names[0], "\(names.count - 1) more"] : names
        return "\(preposition) \(listed.joined(separator: " and "))"
    }

    private func plannedTime(of row: Row) -> Timestamp {
        query.listsArrivals ? row.scheduled.arrivesAt : row.scheduled.departsAt
    }

    private func time(of row: Row) -> Timestamp {
        row.expectedAt ?? plannedTime(of: row)
    }

    /// Nil on the day that the title gives, and a weekday within the week after it.
    private func dayText(of row: Row) -> String? {
        let time = time(of: row)
        guard let subject else { return time.date.description }
        let today = subject.opening(for: row.scheduled).map { Timestamp(unixTime: $0, utcOffset: time.utcOffset).date }
        switch time.date.dayNumber - (today ?? row.scheduled.serviceDate).dayNumber {
        case 0: return nil
        case 1..<7: return time.date.weekdayText
        default: return time.date.description
        }
    }
}

extension DepartureQuery {
    /// A departure's fields, with the extras that this query asks for.
    package func choosing<Row>(from fields: FieldList<Row>) -> FieldList<Row> {
        destination == nil ? fields : fields.asking(["to_stop_id": true])
    }
}

extension Departure {
    /// The arrival at the query's destination, with the number of days by which its date is later.
    fileprivate var destinationClock: String? {
        guard let time = toExpectedAt ?? toArrivesAt else { return nil }
        let days = time.date.dayNumber - departsAt.date.dayNumber
        return time.clockText + (days > 0 ? " +\(days)d" : "")
    }

    /// The trip's short name, unless another column has it.
    fileprivate var vehicleNumber: String? {
        tripShortName == routeName || tripShortName == destination ? nil : tripShortName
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
    /// What all are called, where one is called just that or they differ only in a label such as `Bay 2`. Other
    /// words that they share may be no more than their town's name.
    fileprivate var commonName: String? {
        let shared = sharedWords
        let words = map { $0.split(separator: " ") }
        let areBays = words.allSatisfy { $0.dropLast() == words[0].dropLast() && $0.last?.count ?? 0 <= 3 }
        guard !shared.isEmpty, areBays || contains(shared) else { return nil }
        return shared.last == "," ? String(shared.dropLast()) : shared
    }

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
