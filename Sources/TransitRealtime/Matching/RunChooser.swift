import TransitModel
import TransitQuery
import TransitStore

/// Picks the run and the service date that a message means, once its trip is known.
///
/// A run at 28:10 on 10 May leaves at 04:10 on 11 May, and some producers name it in that second way: by the calendar.
struct RunChooser {
    /// A run of the trip, before its date is known.
    private struct UndatedRun {
        let timed: TimedRun
        let span: RunSpan
        /// See `RunMatch.shift`.
        var shift: Int = 0
        /// Whether the message's start time is a day earlier than the run's, as 04:10 is for 28:10.
        var isNamedByClock: Bool = false

        /// How long before the run on a day, or after it, a Unix time is.
        func distance(to time: Int, on day: ServiceDay) -> Int {
            span.distance(to: time - day.origin - shift)
        }
    }

    /// The first stop update that gives a time, and the position of its call.
    private struct FirstPrediction {
        let update: StopUpdate
        let position: Int
        /// The delay that the message gives the trip up to there.
        let carriedDelay: Int

        func mismatch(with timed: TimedRun, on day: ServiceDay) -> Int {
            let scheduled = day.origin + timed.run.startSeconds + Int(timed.timing.departures[position])
            return update.mismatch(scheduled: scheduled, carriedDelay: carriedDelay)
        }
    }

    private static let halfADay: Int = Gregorian.secondsPerDay / 2

    let start: TripStart
    let snapshotTime: Int
    /// Where `start` and `snapshotTime` leave a choice, the times that this predicts settle it.
    let source: SourcedUpdate?
    /// Whether the message tells of a delay or a position, which is known only of a run that is near.
    let isUnderWay: Bool
    let lookup: FeedLookup

    private var schedule: Schedule { lookup.schedule }

    /// At most one match for each trip that any of the runs belongs to.
    func matches(inTripsOf runs: [UntimedRun]) throws -> [RunMatch] {
        // Most trips have one run, which needs no set.
        let onePerTrip = runs.count > 1 ? runs.uniqued(by: \.run.tripKey) : runs
        return try onePerTrip.compactMap { try match(inTripOf: $0.run, patternKey: $0.patternKey) }
    }

    private func match(inTripOf run: StoredRun, patternKey: PatternKey) throws -> RunMatch? {
        // Most updates date a daytime trip with one run, which needs no running times.
        if run.kind == .listed, let date = start.date, !mayBeNamedByCalendar(run) {
            guard try schedule.calendars.operates(run, on: date) else { return nil }
            return RunMatch(run: run, patternKey: patternKey, date: date)
        }
        let candidates = try candidates(inTripOf: run)
        guard let first = candidates.first else { return nil }
        let choices = try days(for: first).filter { try schedule.calendars.operates(run, on: $0.date) }.flatMap { day in
            candidates.map { (candidate: $0, day: day, distance: $0.distance(to: snapshotTime, on: day)) }
        }
        guard var best = choices.min(by: { $0.distance < $1.distance }) else { return nil }

        // The snapshot's time tells days apart, but not the vehicles of one frequency.
        let rivals = candidates.count > 1 ? choices : choices.filter { $0.distance == best.distance }
        if rivals.count > 1, let prediction = try firstPrediction(on: first.timed) {
            let bestFit = rivals.min {
                prediction.mismatch(with: $0.candidate.timed, on: $0.day)
                    < prediction.mismatch(with: $1.candidate.timed, on: $1.day)
            }
            best = bestFit ?? best
        }
        let isDateGuessed =
            start.seconds == nil && source?.update.hasTimes != true && !agreeWhereGiven(start.date, best.day.date)
        return RunMatch(
            run: best.candidate.timed.run, patternKey: patternKey, date: best.day.date, shift: best.candidate.shift,
            isGuess: isDateGuessed)
    }

    private func mayBeNamedByCalendar(_ run: StoredRun) -> Bool {
        if run.startSeconds >= Gregorian.secondsPerDay, start.seconds == nil || source?.update.hasTimes == true {
            return true
        }
        return start.seconds.map { run.startSeconds - $0 > Self.halfADay } ?? false
    }

    /// The run of the trip that the start time names, or all its runs where there is no start time.
    private func candidates(inTripOf run: StoredRun) throws -> [UndatedRun] {
        let all = try schedule.runs.runs(ofTrip: run.tripKey).filter { $0.run.serviceKey != nil }
            .map { UndatedRun(timed: $0, span: try lookup.span(of: $0)) }
        guard let seconds = start.seconds else { return all }

        let asWritten = all.map { UndatedRun(timed: $0.timed, span: $0.span, shift: seconds - $0.span.departure) }
        let byClock = asWritten.filter { $0.span.departure >= Gregorian.secondsPerDay }.map {
            UndatedRun(timed: $0.timed, span: $0.span, shift: $0.shift + Gregorian.secondsPerDay, isNamedByClock: true)
        }
        // The exact runs of a frequency have to be named to the second.
        let fitting = (asWritten + byClock).filter {
            $0.shift == 0 || $0.timed.run.kind == .listed || $0.timed.run.kind == .headway
        }
        guard var nearest = fitting.min(by: { abs($0.shift) < abs($1.shift) }) else { return [] }
        // A trip with one run keeps its timetable, whatever start time the message gives it.
        if nearest.timed.run.kind == .listed { nearest.shift = 0 }
        return [nearest]
    }

    /// The service dates that the message may mean.
    private func days(for candidate: UndatedRun) throws -> [ServiceDay] {
        let timed = candidate.timed
        let zone = try schedule.zones[timed.pattern.zoneKey]
        guard let date = start.date else {
            let window = snapshotTime - Gregorian.secondsPerDay..<snapshotTime + Gregorian.secondsPerDay
            return try schedule.feeds.feed(of: timed.run.tripKey).serviceDays(touching: window, in: zone)
        }
        let given = ServiceDay(date, in: zone)
        guard candidate.span.departure >= Gregorian.secondsPerDay else { return [given] }

        let dayBefore = ServiceDay(date.adding(days: -1), in: zone)
        if let prediction = try firstPrediction(on: timed) {
            let fitsDayBefore =
                prediction.mismatch(with: timed, on: dayBefore) < prediction.mismatch(with: timed, on: given)
            return [fitsDayBefore ? dayBefore : given]
        }
        if start.seconds == nil, try schedule.calendars.operates(timed.run, on: dayBefore.date) {
            // Tomorrow night's run may well be cancelled today, but it is not late yet.
            let isNear =
                candidate.distance(to: snapshotTime, on: dayBefore) < candidate.distance(to: snapshotTime, on: given)
            if try isUnderWay && isNear || !schedule.calendars.operates(timed.run, on: date) { return [dayBefore] }
        }
        // Other producers put a clock time beside the service date. That shows when the day before makes no sense.
        let endedLongAgo = snapshotTime - (dayBefore.origin + candidate.span.arrival) > Self.halfADay
        guard candidate.isNamedByClock, !endedLongAgo, try schedule.calendars.operates(timed.run, on: dayBefore.date)
        else { return [given] }
        return [dayBefore]
    }

    private func firstPrediction(on timed: TimedRun) throws -> FirstPrediction? {
        guard let source, source.update.hasTimes else { return nil }
        let updates = try source.stops()
        let pattern = try lookup.outline(of: timed.pattern)
        let placement = try CallFinder(updates, of: source, on: timed, lookup: lookup).place()
        var carriedDelay = source.update.delay ?? 0
        for (position, index) in placement.pairs {
            let update = updates[index]
            if pattern.stops[position].isTimed, update.time != nil {
                return FirstPrediction(update: update, position: position, carriedDelay: carriedDelay)
            }
            carriedDelay = update.delay ?? carriedDelay
        }
        return nil
    }
}
