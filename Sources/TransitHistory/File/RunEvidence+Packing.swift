import TransitStore

// See `HistoryFormat` for the bytes.
extension RunEvidence {
    func packed(from start: Int) -> [UInt8] {
        var (numbers, previous) = (NumberPacker(), start)
        func append(times: [Int?]) {
            numbers.append(times.reversed().reduce(0) { $0 << 1 | ($1 == nil ? 0 : 1) })
            for case let time? in times {
                numbers.append(time - previous)
                previous = time
            }
        }
        func append(list: [Int]) {
            numbers.append(list.count)
            for number in list { numbers.append(number) }
        }
        append(times: [lastRunningAt, firstCancelledAt, lastCancelledAt, lastAssignment?.reportedAt])
        if let lastAssignment { append(list: lastAssignment.value.utf8.map(Int.init)) }
        for call in calls {
            let predictions = [
                call.arrival.lastTimely, call.departure.lastTimely, call.arrival.firstInHindsight,
                call.departure.firstInHindsight,
            ]
            append(
                times: [call.lastExpectedAt] + predictions.flatMap { [$0?.reportedAt, $0?.time] }
                    + [call.lastSkippedAt, call.firstListedAt, call.lastMove?.reportedAt])
            if let move = call.lastMove { numbers.append(move.value) }
        }
        var (vehicleID, steps): (String?, [Int]) = (nil, [0, 0])
        for report in reports {
            var flags: ReportFlags = report.isStopped ? .isStopped : []
            if !report.steps.isEmpty { flags.insert(.hasCoordinate) }
            if !report.stopPositions.isEmpty { flags.insert(.hasStops) }
            if report.vehicleID != vehicleID { flags.insert(.isOtherVehicle) }
            numbers.append(flags.rawValue)
            numbers.append(report.time - previous)
            for (step, before) in zip(report.steps, steps) { numbers.append(step - before) }
            if flags.contains(.hasStops) { append(list: report.stopPositions) }
            if flags.contains(.isOtherVehicle) { append(list: (report.vehicleID ?? "").utf8.map(Int.init)) }
            (previous, vehicleID, steps) = (report.time, report.vehicleID, report.steps.isEmpty ? steps : report.steps)
        }
        return numbers.bytes
    }

    init(callCount: Int, from start: Int, unpacking numbers: inout NumberUnpacker) throws {
        self.init(callCount: callCount)
        var offset = 0
        func nextTime() throws -> Int {
            offset = try numbers.next(after: offset)
            return start + offset
        }
        func nextTimes(_ count: Int) throws -> [Int?] {
            let present = try numbers.next()
            return try (0..<count).map { present >> $0 & 1 == 1 ? try nextTime() : nil }
        }
        func nextList() throws -> [Int] {
            var (list, count): ([Int], Int) = ([], try numbers.next())
            while list.count < count { list.append(try numbers.next()) }
            return list
        }
        func nextText() throws -> String {
            String(decoding: try nextList().map(UInt8.init(truncatingIfNeeded:)), as: UTF8.self)
        }
        let times = try nextTimes(4)
        (lastRunningAt, firstCancelledAt, lastCancelledAt) = (times[0], times[1], times[2])
        lastAssignment = try times[3].map { Reported(reportedAt: $0, value: try nextText()) }
        for position in calls.indices {
            let times = try nextTimes(12)
            func prediction(at index: Int) -> Prediction? {
                times[index].map { Prediction(reportedAt: $0, time: times[index + 1]) }
            }
            calls[position] = CallEvidence(
                arrival: PassageEvidence(lastTimely: prediction(at: 1), firstInHindsight: prediction(at: 5)),
                departure: PassageEvidence(lastTimely: prediction(at: 3), firstInHindsight: prediction(at: 7)),
                lastSkippedAt: times[9], lastExpectedAt: times[0],
                lastMove: try times[11].map { Reported(reportedAt: $0, value: try numbers.next()) },
                firstListedAt: times[10])
        }
        var (vehicleID, steps): (String?, [Int]) = (nil, [0, 0])
        while !numbers.isAtEnd {
            let (flags, time) = try (ReportFlags(rawValue: numbers.next()), nextTime())
            if flags.contains(.hasCoordinate) { steps = try steps.map { try numbers.next(after: $0) } }
            let stopPositions = flags.contains(.hasStops) ? try nextList().filter(calls.indices.contains) : []
            if flags.contains(.isOtherVehicle), case let id = try nextText() { vehicleID = id.isEmpty ? nil : id }
            reports.append(
                VehicleReport(
                    time: time, vehicleID: vehicleID, steps: flags.contains(.hasCoordinate) ? steps : [],
                    stopPositions: stopPositions, isStopped: flags.contains(.isStopped)))
        }
    }
}

private struct ReportFlags: OptionSet {
    static let isStopped: ReportFlags = ReportFlags(rawValue: 1)
    static let hasCoordinate: ReportFlags = ReportFlags(rawValue: 2)
    static let hasStops: ReportFlags = ReportFlags(rawValue: 4)
    static let isOtherVehicle: ReportFlags = ReportFlags(rawValue: 8)

    let rawValue: Int
}
