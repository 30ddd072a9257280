import TransitFeedIO
import TransitModel

/// Turns the rows of stop_times.txt into a `WrittenTimetable`, with their repeats and their falling times.
struct TimetableBuilder {
    private var timetable: WrittenTimetable = WrittenTimetable()
    private var onDemandIndexes: [OnDemand: Int] = [:]
    private var assembler: TripAssembler

    init(_ spool: GroupSpool) {
        assembler = TripAssembler(spool: spool)
    }

    mutating func add(_ row: WrittenRow) throws {
        guard let id = row.text(.tripId) else { return }
        let times = CallTimes(arrival: row.int(.arrivalTime), departure: row.int(.departureTime))
        let call = PatternCall(
            sequence: row.int(.stopSequence) ?? 0, distance: row.real(.shapeDistTraveled),
            stop: row.text(.stopId)?.index, details: OnDemand(row).map { index(of: $0) } ?? -1, times: times)
        try assembler.add(StopTimeRecord(call, times: times, line: row.line), trip: id.index)
    }

    mutating func finish() throws -> WrittenTimetable {
        var scatteredLines: [Int: [UInt32]] = [:]
        let pool = try assembler.finish(file: GTFSFile.stopTimes.fileName) { trip, records in
            records.sortKeepingRepeats()
            if !records.isOnConsecutiveLines { scatteredLines[trip] = records.map { UInt32($0.line) } }
        }
        timetable.places = Array(repeating: -1, count: pool.trips.count)
        for number in pool.tripNumbers {
            guard let trip = pool.trips[Int(number)] else { continue }
            timetable.places[Int(number)] = Int32(timetable.entries.count)
            timetable.entries.append(
                WrittenTrip.Entry(
                    id: Text(number: number), pattern: trip.pattern, timing: trip.timing, start: trip.start,
                    firstLine: trip.firstLine, scatteredLines: scatteredLines[Int(number)]))
        }
        timetable.patterns = (0..<pool.patternCount).map { pool.pattern(at: $0).calls }
        timetable.timings = (0..<pool.timingCount).map(pool.offsets(ofTiming:))
        return timetable
    }

    private mutating func index(of onDemand: OnDemand) -> Int {
        if let index = onDemandIndexes[onDemand] { return index }
        onDemandIndexes[onDemand] = timetable.onDemand.count
        timetable.onDemand.append(onDemand)
        return timetable.onDemand.count - 1
    }
}
