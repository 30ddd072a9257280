import TestSupport
import Testing
import TransitKit

/// Runs whose predictions and timetable cannot all be true.
struct RideTimeTests {
    private let feeds: TestDatabase
    private let lateThenUnknown = Proto.update(
        .trip("t1"), .stop("A", departure: .event(delay: 1800)), .stop("B", kind: .noData))
    private let early = Proto.update(.trip("t1"), .stop("C", arrival: .event(delay: -900)))

    init() throws {
        feeds = try TestDatabase(
            TestFeed(
                trips: "s1 F 7:40 A 7:50", "t1 A 8:00 B 8:10 C 8:20 D 8:30", "u1 C 8:35 E 8:45", "u2 C 9:35 E 9:45",
                transfers: [",,4,,,,s1,t1"]))
    }

    /// Minutes from 08:00 on 2021-06-01 in Berlin.
    private func moment(_ minutes: Int) -> Moment { .unixTime(1_622_527_200 + 60 * minutes) }

    private func message(_ update: Proto) throws -> [RealtimeMessage] {
        [try Proto.snapshot(at: 1_622_527_200, [update]).decoded()]
    }

    /// The one journey, which a search from either end must find.
    private func journey(_ from: String, _ to: String, _ update: Proto, at minutes: Int = -30) throws -> Journey {
        var query = PlanQuery(from: .stop(from), to: .stop(to), at: moment(minutes))
        query.options.horizon = .seconds(4 * 3600)
        let found = try #require(feeds.database.plan(query, realtime: message(update)).rows.first)
        (query.at, query.arrivesByTime) = (.unixTime(found.arrivesAt.unixTime), true)
        #expect(try feeds.database.plan(query, realtime: message(update)).rows == [found])
        return found
    }

    @Test func aLateRideKeepsItsRunningTimesWherePredictionsEnd() throws {
        let found = try journey("A", "E", lateThenUnknown)
        #expect(found.summary == "08:30 t1 u2 09:45")
        #expect(found.legs.map(\.ride?.isArrivalEstimated) == [true, false])
        #expect(found.legs[0].ride?.arrivalDelaySeconds == 1800)
        let query = ReachQuery(from: "A", within: .seconds(2400), at: moment(25))
        let reached = try feeds.database.reach(query, realtime: message(lateThenUnknown)).rows
        #expect(reached.map(\.arrivesAt.clockText) == ["08:25", "08:40", "08:41", "08:45", "08:50", "09:00"])
    }

    @Test func aStopWithNoPredictionIsBoardedAsScheduled() throws {
        let found = try journey("B", "D", lateThenUnknown)
        #expect(found.summary == "08:10 t1 09:00")
        #expect(found.legs[0].ride?.departureDelaySeconds == nil && found.legs[0].ride?.isArrivalEstimated == true)
    }

    @Test func anEarlyArrivalDoesNotGoBackToEarlierStops() throws {
        #expect(try journey("B", "C", early, at: 6).summary == "08:10 t1 08:20")
        #expect(try journey("A", "C", early).summary == "08:00 t1 08:05")
        #expect(try journey("C", "D", early).summary == "08:05 t1 08:15")
    }

    @Test func aPredictionThatIsBeforeTheDepartureIsNotBelieved() throws {
        let update = Proto.update(
            .trip("t1"), .stop("A", departure: .event(delay: 3600)), .stop("C", arrival: .event(delay: 0)))
        #expect(try journey("A", "C", update).summary == "09:00 t1 09:20")
        #expect(try journey("C", "D", update).summary == "08:20 t1 08:30")
        let instant = Proto.update(.trip("t1"), .stop("C", arrival: .event(delay: -600)))
        #expect(try journey("B", "C", instant).summary == "08:10 t1 08:20")
    }

    @Test func aSeatedRiderHasTheTimesOfTheFirstStop() throws {
        let update = Proto.update(.trip("t1"), .stop("C", arrival: .event(delay: -1500)))
        let query = PlanQuery(from: "F", to: "C", at: moment(-30))
        #expect(try feeds.database.plan(query, realtime: message(update)).rows.last?.summary == "07:40 s1 =t1 08:20")
    }

    @Test(arguments: 0..<40)
    func ridesAgreeWithTheBoardsOrSaySo(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        let names = ["A", "B", "C", "D"]
        let stops = names.map { name -> Proto? in
            let delay = Proto.event(delay: 60 * Int.random(in: -25...40, using: &random))
            return [nil, .stop(name, kind: .noData), .stop(name, arrival: delay)][Int.random(in: 0...2, using: &random)]
        }
        let update = Proto().message(3, Proto().message(1, .trip("t1")).messages(2, stops.compactMap { $0 }))
        func boardTime(at stop: String, listsArrivals: Bool) throws -> Timestamp? {
            var query = DepartureQuery(stop: stop, at: moment(-60), within: .seconds(4 * 3600))
            query.listsArrivals = listsArrivals
            return try feeds.database.departures(query, realtime: message(update)).rows.first { $0.tripID == "t1" }
                .map { $0.expectedAt ?? $0.departsAt }
        }
        for (from, to) in [("A", "B"), ("A", "C"), ("A", "D"), ("B", "C"), ("B", "D"), ("C", "D")] {
            let query = PlanQuery(from: .stop(from), to: .stop(to), at: moment(-60))
            let leg = try #require(feeds.database.plan(query, realtime: message(update)).rows.last?.legs.first)
            let listed = try boardTime(at: to, listsArrivals: true)
            let arrival = try #require(listed)
            #expect(try leg.departsAt == boardTime(at: from, listsArrivals: false))
            #expect(leg.durationSeconds >= 0 && leg.arrivesAt.unixTime >= arrival.unixTime)
            #expect(leg.ride?.isArrivalEstimated == (leg.arrivesAt != arrival))
        }
    }
}
