import TransitModel
import TransitSQLite
import TransitStore

// Trips of one pattern differ only in their id and their times. So SQL unpacks the rows of just the first of them, and
// they serve as a form for the others, which is several times quicker.

/// The stop times of one trip, before they are unpacked.
struct PackedTrip {
    var id: SQLiteValue
    let run: TimedRun
    /// False where the file has unknown columns, whose cells belong to a trip and not to its pattern.
    let sharesRows: Bool
    /// One for each position of the pattern.
    var rows: () throws -> [FeedRow]

    /// The same, with each row changed in a way that does not depend on the trip.
    func mappingRows(_ transform: @escaping (FeedRow) -> FeedRow) -> PackedTrip {
        var trip = self
        trip.rows = { [rows] in try rows().map(transform) }
        return trip
    }

    func seconds(at position: Int, ofArrival isArrival: Bool) -> Int {
        run.run.startSeconds + Int(isArrival ? run.timing.arrivals[position] : run.timing.departures[position])
    }
}

/// A cell that differs between the trips of a pattern. One that is blank for one of them is blank for all.
enum TripCell {
    case id
    case clock(isArrival: Bool)
    case seconds(isArrival: Bool)

    init?(column: String) {
        switch column {
        case "trip_id": self = .id
        case "arrival_time", "departure_time": self = .clock(isArrival: column == "arrival_time")
        case "arrival_seconds", "departure_seconds": self = .seconds(isArrival: column == "arrival_seconds")
        default: return nil
        }
    }
}

/// Keeps something that is made from the rows of each pattern.
struct PatternForms<Form> {
    /// Bounds the memory, at the cost of unpacking some patterns again.
    private static var mostKeptRows: Int { 100_000 }

    private var forms: [PatternKey: Form] = [:]
    private var keptRowCount: Int = 0

    /// The form leaves the cache while it is lent, so that changing it copies nothing.
    mutating func lendForm(of trip: PackedTrip, make: ([FeedRow]) throws -> Form, _ body: (inout Form) throws -> Void)
        throws
    {
        func unpacked() throws -> Form {
            if keptRowCount > Self.mostKeptRows { (forms, keptRowCount) = ([:], 0) }
            let rows = try trip.rows()
            guard rows.count == trip.run.pattern.stopCount else {
                throw TransitError.damaged("a trip's stops cannot be read")
            }
            keptRowCount += rows.count
            return try make(rows)
        }
        var form = try forms.removeValue(forKey: trip.run.pattern.key) ?? unpacked()
        try body(&form)
        forms[trip.run.pattern.key] = form
    }
}

/// Gives back the rows of trips, by writing each over the rows of the last one on its pattern.
struct StopTimeRows {
    private let tripCells: [(column: Int, cell: TripCell)]
    private var forms: PatternForms<[FeedRow]> = PatternForms()
    /// By the second, for two days. Each is empty until it is needed.
    private var clockTexts: [String] = Array(repeating: "", count: 2 * Gregorian.secondsPerDay)

    init(columns: [String]) {
        tripCells = columns.enumerated().compactMap { column, name in TripCell(column: name).map { (column, $0) } }
    }

    mutating func forEachRow(of trip: PackedTrip, _ body: (FeedRow) throws -> Void) throws {
        guard trip.sharesRows else { return try trip.rows().forEach(body) }
        let tripCells = tripCells
        try forms.lendForm(of: trip, make: { $0 }) { rows in
            for position in rows.indices {
                rows[position].cells.withUnsafeMutableBufferPointer { cells in
                    for (column, cell) in tripCells {
                        if case .null = cells[column] { continue }
                        cells[column] =
                            switch cell {
                            case .id: trip.id
                            case .seconds(let isArrival): .integer(trip.seconds(at: position, ofArrival: isArrival))
                            case .clock(let isArrival):
                                .text(Self.text(of: trip.seconds(at: position, ofArrival: isArrival), &clockTexts))
                            }
                    }
                }
                try body(rows[position])
            }
        }
    }

    private static func text(of seconds: Int, _ known: inout [String]) -> String {
        guard known.indices.contains(seconds) else { return ServiceTime.text(seconds: seconds) }
        if known[seconds].isEmpty { known[seconds] = ServiceTime.text(seconds: seconds) }
        return known[seconds]
    }
}
