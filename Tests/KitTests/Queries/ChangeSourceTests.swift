import TestSupport
import Testing
import TransitAnalysis
import TransitKit
import TransitQuery
import TransitStore

/// Every question reads the changes of a source that knows nothing of realtime messages.
struct ChangeSourceTests {
    /// Cancels `a1`, makes `a2` take ten minutes longer, and adds a run from `A` straight to `C`.
    private struct Proposal: ChangeSource {
        let schedule: Schedule

        func changes(at time: Int, on day: Day?, in scope: FeedScope) throws -> Changes {
            let date = try schedule.date(of: Day(parsing: "2021-06-01"), for: scope.feeds[0])
            let runs = try ["a1", "a2"].flatMap { try schedule.trips.keys(withID: $0, among: scope.keys) }
                .map { try Timetable(schedule).scheduledRun(schedule.runs.runs(ofTrip: $0)[0], on: date) }
            var changes = Changes()
            changes.cancel(try #require(runs[0].id))
            changes.edit(try #require(runs[1].id)) { run, _ in
                run.calls[2].arrival.predicted = run.calls[2].arrival.scheduled + 600
            }
            let calls = try [(0, 600), (2, 900)].map { position, seconds in
                let time = CallTime(scheduled: runs[0].calls[0].departure.scheduled + seconds)
                var call = Call(
                    at: try #require(runs[0].calls[position].stopKey), sequence: position, arrival: time,
                    departure: time)
                (call.canBoard, call.canAlight) = (position == 0, position > 0)
                return call
            }
            let trip = TripDescription(id: "fast", like: nil, route: runs[0].trip.route)
            changes.add(Run(trip: trip, feed: runs[0].feed, day: runs[0].day, calls: calls))
            return changes
        }
    }

    private let feeds: TestDatabase
    private let day: Day

    init() throws {
        day = try Day(parsing: "2021-06-01")
        feeds = try TestDatabase(
            TestFeed(trips: "a1 A 8:00 B 8:10 C 8:20", "a2 A 9:00 B 9:10 C 9:20", "a3 A 10:00 B 10:10 C 10:20"))
    }

    private func ask<Value>(_ question: (Schedule, Proposal) throws -> Value) throws -> Value {
        try feeds.database.read { try question($0, Proposal(schedule: $0)) }
    }

    @Test func aBoardAndATimetableHaveThem() throws {
        var query = DepartureQuery(stop: "A")
        query.serviceDate = day
        let board = try ask { try DepartureList($0, changedBy: $1).liveAnswer(query).answer.rows }
        #expect(
            board.map { "\($0.tripID) \($0.status.rawValue)" } == [
                "a1 cancelled", "fast added", "a2 scheduled", "a3 scheduled",
            ])
        let rows = try ask {
            try RouteTimetable($0, changedBy: $1).answer(TimetableQuery(route: "a", serviceDate: day)).rows
        }
        #expect(rows.map(\.tripID).uniqued() == ["fast", "a2", "a3"])
    }

    @Test(arguments: [("07:00", "08:10 fast 08:15"), ("08:30", "09:00 a2 09:30")])
    func aJourneyHasThem(time: String, summary: String) throws {
        let query = PlanQuery(from: "A", to: "C", at: try Moment(parsing: "2021-06-01 \(time)"))
        #expect(
            try ask { try JourneyQueries($0, changedBy: $1).plan(query).rows.first?.summary } == summary)
    }

    @Test(arguments: [nil, "07:00-11:00"])
    func statisticsHaveThem(window: String?) throws {
        var query = StatsQuery(window: try window.map(TimeWindow.init(parsing:)))
        query.serviceDate = day
        let network = try #require(ask { try Statistics($0, changedBy: $1).networks(query).rows.first })
        #expect([network.totals.trips, network.departures] == [3, 5])
        #expect(abs(network.totals.revenueHours * 60 - 55) < 0.5)
        let hours = try ask { try Statistics($0, changedBy: $1).networks(query, by: .hour).rows }
        #expect(hours.map(\.totals.revenueHours) == [0.08, 0.5, 0.33])
    }

    @Test func totalsOfSeveralDatesHaveThemOnTheirOwnDate() throws {
        var query = StatsQuery()
        (query.firstDate, query.lastDate) = (try Day(parsing: "2021-05-31"), try Day(parsing: "2021-06-02"))
        let totals = try #require(ask { try Statistics($0, changedBy: $1).networks(query).rows.first }).totals
        #expect(totals.trips == 9 && totals.revenueHours == 2.92)
    }
}
