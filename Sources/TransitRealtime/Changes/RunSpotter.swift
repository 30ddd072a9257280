import TransitModel
import TransitQuery
import TransitStore

/// Turns messages into `Sightings`. It keeps the runs that it has read, since the next message names the same ones.
package final class RunSpotter {
    private let lookup: FeedLookup
    private let timetable: Timetable
    private var scheduledRuns: [RunID: (timed: TimedRun, run: Run)] = [:]

    package init(_ schedule: Schedule, in scope: FeedScope) {
        lookup = FeedLookup(schedule: schedule, scope: scope)
        timetable = Timetable(schedule)
    }

    /// For a message that was made at a Unix time.
    package func sightings(in message: FeedMessage, at time: Int) throws -> Sightings {
        let matcher = try UpdateMatcher([message], at: time, lookup: lookup)
        var sightings = Sightings(at: time)
        (sightings.reportCount, sightings.matchedCount) = (matcher.tally.total, matcher.tally.matched)
        sightings.unmatchedExample = matcher.tally.unmatchedExample
        for matched in matcher.updates + matcher.extraVehicles {
            guard let run = try run(after: matched) else {
                sightings.matchedCount -= 1
                continue
            }
            let named = named(run, by: matched.match, vehicle: matched.source.update.vehicle)
            sightings.forecasts.append(Self.forecast(of: named, from: matched.source, at: time))
        }
        for added in matcher.addedTrips where !added.makesScheduledTrip {
            let update = added.source.update
            let start = update.trip.relationship == .duplicated ? update.properties.start : update.trip.start
            let named = NamedRun(added.run, givenStart: start.seconds, vehicleID: update.vehicle.name)
            sightings.forecasts.append(Self.forecast(of: named, from: added.source, at: time))
        }
        for position in message.vehicles where position.trip.namesTrip {
            guard [.scheduled, .unscheduled, .replacement].contains(position.trip.relationship) else { continue }
            sightings.reportCount += 1
            guard let sighting = try sighting(at: position, in: message, madeAt: time, finder: matcher.finder) else {
                sightings.unmatchedExample = sightings.unmatchedExample ?? position.trip.tripID
                continue
            }
            sightings.matchedCount += 1
            sightings.vehicles.append(sighting)
        }
        return sightings
    }

    private static func forecast(of named: NamedRun, from source: SourcedUpdate, at time: Int) -> RunForecast {
        RunForecast(of: named, madeAt: min(source.timestamp ?? time, time), givesTimes: source.update.hasTimes)
    }

    /// Nil where none of the update's stops is on the run, as when another feed happens to have the same `trip_id`.
    private func run(after matched: MatchedUpdate) throws -> Run? {
        let (source, shift) = (matched.source, matched.match.shift)
        var (timed, run) = try scheduledRun(matched.match.id)
        let isReplaced = source.relationship == .replacement && matched.state == .withdrawn
        guard matched.state == .running || isReplaced else {
            run.state = .cancelled
            return run
        }
        let unplacedCount = try Predictor(source, on: timed, shift: shift, lookup: lookup).apply(to: &run)
        guard try unplacedCount == 0 || unplacedCount < source.stops().count else { return nil }
        guard isReplaced else { return run }

        // A replacement lists all the stops that it has ahead of it.
        let start = run.day.origin + timed.run.startSeconds + shift
        let listed = try CallFinder(source.stops(), of: source, on: timed, start: start, lookup: lookup).place().indexes
        for position in listed.indices.drop(while: { listed[$0] == nil }) where listed[position] == nil {
            run.calls[position].isSkipped = true
        }
        return run
    }

    private func sighting(at position: VehiclePosition, in message: FeedMessage, madeAt time: Int, finder: RunFinder)
        throws -> VehicleSighting?
    {
        // A vehicle whose clock is far ahead would outrank all that it says later.
        let time = position.timestamp.flatMap { $0 - time <= RealtimeReport.freshSeconds ? $0 : nil } ?? time
        let matches = try finder.matches(for: position.trip, in: message, near: time, isUnderWay: true)
        // Only a start time tells which of a frequency's runs a vehicle makes.
        guard matches.count == 1, let match = matches.first,
            match.run.kind == .listed || position.trip.start.seconds != nil
        else { return nil }
        let (timed, run) = try scheduledRun(match.id)
        return try VehicleSighting(
            of: named(run, by: match, vehicle: position.vehicle), at: time, coordinate: position.position,
            stopPositions: stopPositions(of: position, along: timed.pattern, in: run.feed),
            isStopped: position.isStopped)
    }

    /// The stop outranks the sequence, which then only tells the visits of a loop apart.
    private func stopPositions(of position: VehiclePosition, along pattern: Pattern, in feed: StoredFeed) throws
        -> [Int]
    {
        let outline = try lookup.outline(of: pattern)
        let bySequence = position.stopSequence.flatMap(outline.position).map { [$0] } ?? []
        guard let stop = try position.stopID.flatMap({ try lookup.stop(withID: $0, in: feed) }) else {
            return bySequence
        }
        let visits = outline.stops.indices.filter { outline.stops[$0].stationKey == stop.stationKey }
        return bySequence.contains(where: visits.contains) ? bySequence : visits
    }

    private func named(_ run: Run, by match: RunMatch, vehicle: VehicleDescriptor) -> NamedRun {
        let start = match.run.kind == .headway ? run.startSeconds.map { $0 + match.shift } : nil
        return NamedRun(run, givenStart: start, vehicleID: vehicle.name)
    }

    private func scheduledRun(_ id: RunID) throws -> (timed: TimedRun, run: Run) {
        if let known = scheduledRuns[id] { return known }
        let timed = try lookup.schedule.runs[id]
        let found = (timed, try timetable.scheduledRun(timed, on: id.date))
        scheduledRuns[id] = found
        return found
    }
}

extension VehicleDescriptor {
    fileprivate var name: String? { id ?? label }
}
