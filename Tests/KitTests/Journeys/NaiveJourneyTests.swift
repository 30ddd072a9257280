import Foundation
import TestSupport
import Testing
import TransitKit

/// Compares the router, with and without lower bounds, with `NaiveRouter` on random networks.
/// `TRANSIT_THOROUGH=1` tries many more.
struct NaiveJourneyTests {
    private typealias Outcome = NaiveRouter.Outcome

    private static let seeds = 0..<(ProcessInfo.processInfo.environment["TRANSIT_THOROUGH"] == nil ? 36 : 900)
    private static let horizon = 4 * 3600

    @Test(arguments: seeds)
    func findsWhatANaiveSearchFinds(seed: Int) throws {
        var network = RandomNetwork(seed: seed, hasEntrances: seed % 4 >= 2)
        var options = JourneyOptions()
        options.maxTransfers = network.pick([1, 2, 5, 5])
        options.transferTime = .seconds(network.pick([0, 120, 300]))
        options.maxWalk = network.pick([0, 400, 400, 700, 1000])
        options.walkSpeed = network.pick([0.5, 1.25])
        options.horizon = .seconds(Self.horizon)
        let evening = network.origin(ofDay: 0) + 22 * 3600
        let naive = NaiveRouter(network, options: options, window: evening...evening + 7 * 3600)
        let feeds = try TestDatabase(network.feed)
        if seed % 7 < 2 { try feeds.unpack() }

        func place() -> NaiveRouter.Place {
            network.oneIn(4) ? .point(network.point()) : .stop(network.number(0...network.stops.count - 1))
        }
        for _ in 0..<3 {
            let origin = place()
            let question = Question(
                database: feeds.database, naive: naive, origin: origin, rides: naive.journeys(from: origin),
                start: evening + 60 * network.number(0...180))
            try question.checkReach(within: 60 * network.number(30...240))
            for _ in 0..<4 { try question.checkPlans(to: place(), window: 60 * network.number(1...180)) }
        }
        withExtendedLifetime(feeds) {}
    }

    /// The comparison would say little if the networks had few journeys, or only simple ones.
    @Test func theNetworksHaveHardJourneys() throws {
        var journeys: [Journey] = []
        for seed in 1...4 {
            let network = RandomNetwork(seed: seed)
            let feeds = try TestDatabase(network.feed)
            for (from, to) in network.stops.flatMap({ from in network.stops.map { (from.id, $0.id) } }) {
                journeys += try feeds.plan(from, to, at: "@\(network.origin(ofDay: 0) + 23 * 3600)") {
                    $0.options.maxWalk = 400
                }.rows
            }
        }
        #expect(journeys.count { $0.transfers >= 2 } > 10)
        #expect(journeys.count { $0.legs.contains { $0.ride?.staysSeated == true } } > 10)
        #expect(journeys.count { $0.legs.dropFirst().dropLast().contains { $0.mode == .walk } } > 10)
    }

    private struct Question {
        let database: TransitDatabase
        let naive: NaiveRouter
        let origin: NaiveRouter.Place
        let rides: [Int: Set<Outcome>]
        let start: Int

        private var end: Int { start + NaiveJourneyTests.horizon }

        func checkReach(within: Int) throws {
            let stops = naive.network.stops
            var expected: [String: [Int]] = [:]
            for index in stops.indices {
                let best = naive.members(of: index).flatMap { stop in
                    outcomes { naive.walk(from: $0, to: stop) }.map { ($0.arrival, $0.rides) }
                        + [naive.walk(from: origin, to: stop)].compactMap { $0.map { (start + $0, 0) } }
                }.min(by: <)
                if let best, best.0 < start + within { expected[stops[index].id] = [best.0, max(0, best.1 - 1)] }
            }
            let rows = try database.reach(
                ReachQuery(from: place(origin), within: .seconds(within), at: .unixTime(start), options: naive.options)
            ).rows
            #expect(
                Dictionary(uniqueKeysWithValues: rows.map { ($0.stop.id, [$0.arrivesAt.unixTime, $0.transfers]) })
                    == expected)
        }

        func checkPlans(to destination: NaiveRouter.Place, window: Int) throws {
            if case .stop(let from) = origin, case .stop(let to) = destination,
                naive.members(of: from).contains(where: naive.members(of: to).contains)
            {
                return
            }
            let all = outcomes { naive.walk(from: $0, to: destination) }
            let walk = naive.directWalk(from: origin, to: destination)
            let walkNow = walk.map { [Outcome(departure: start, arrival: start + $0, rides: 0)] } ?? []
            let walkLast = walk.map { [Outcome(departure: end - $0, arrival: end, rides: 0)] } ?? []
            let worthTaking = all.filter { one in
                one.arrival - one.departure < walk ?? .max
                    && !all.contains {
                        $0 != one && $0.departure >= one.departure && $0.arrival <= one.arrival && $0.rides <= one.rides
                    }
            }
            let soonest = best(of: all) { ($0.arrival, $0.rides, -$0.departure) }
            let latest = best(of: all) { (-$0.departure, $0.rides, $0.arrival) }
            #expect(try unranked(to: destination, at: start) == soonest)
            #expect(try unranked(to: destination, by: end) == latest)
            #expect(try plan(to: destination, at: start).first?.arrival == (soonest + walkNow).map(\.arrival).min())
            #expect(try plan(to: destination, by: end).first?.departure == (latest + walkLast).map(\.departure).max())
            #expect(
                try Set(plan(to: destination, at: start, window: window))
                    == Set(worthTaking.filter { $0.departure < start + window } + walkNow))
            #expect(
                try Set(plan(to: destination, by: end, window: window))
                    == Set(worthTaking.filter { $0.arrival > end - window } + walkLast))

            // Asked to arrive when a journey does, the backward search offers that journey.
            for outcome in soonest { #expect(try unranked(to: destination, by: outcome.arrival).contains(outcome)) }
        }

        /// The journeys within the horizon, with a last walk from the stop where their rides end.
        private func outcomes(lastWalk: (Int) -> Int?) -> [Outcome] {
            let all = rides.flatMap { stop, outcomes in
                lastWalk(stop).map { walk in
                    outcomes.map { Outcome(departure: $0.departure, arrival: $0.arrival + walk, rides: $0.rides) }
                } ?? []
            }
            return Set(all).filter { $0.departure >= start && $0.arrival <= end }
        }

        /// In order, each one that has fewer rides than all before it.
        private func best(of outcomes: [Outcome], order: (Outcome) -> (Int, Int, Int)) -> [Outcome] {
            outcomes.sorted { order($0) < order($1) }.reduce(into: []) { kept, outcome in
                if outcome.rides < kept.last?.rides ?? .max { kept.append(outcome) }
            }
        }

        private func query(to destination: NaiveRouter.Place, at: Int?, by: Int?) -> PlanQuery {
            var query = PlanQuery(
                from: place(origin), to: place(destination), at: .unixTime(at ?? by ?? 0), options: naive.options)
            query.arrivesByTime = by != nil
            if let by { query.options.horizon = .seconds(by - start) }
            return query
        }

        private func unranked(to destination: NaiveRouter.Place, at: Int? = nil, by: Int? = nil) throws -> [Outcome] {
            let query = query(to: destination, at: at, by: by)
            let found = outcomes(of: try database.unranked(query, hasBounds: false), to: destination)
            #expect(try outcomes(of: database.unranked(query, hasBounds: true), to: destination) == found)
            return found
        }

        private func plan(to destination: NaiveRouter.Place, at: Int? = nil, by: Int? = nil, window: Int? = nil) throws
            -> [Outcome]
        {
            var query = query(to: destination, at: at, by: by)
            query.leaveWithin = window.map { .seconds($0) }
            let answer = try database.plan(query)
            #expect(answer.hint != nil || !answer.rows.isEmpty)
            let found = outcomes(of: answer.rows, to: destination)
            let guided = outcomes(of: try database.listed(query, hasBounds: true), to: destination)
            #expect(window == nil ? guided.isEmpty == found.isEmpty : Set(guided) == Set(found))
            guard window == nil else { return found }
            query.next = 4
            let next = try database.plan(query).rows
            #expect(
                outcomes(of: next, to: destination).first.map { by == nil ? $0.arrival : $0.departure }
                    == found.first.map { by == nil ? $0.arrival : $0.departure })
            query.next = 1
            #expect(try database.plan(query).rows == Array(next.prefix(1)))
            return found
        }

        private func outcomes(of journeys: [Journey], to destination: NaiveRouter.Place) -> [Outcome] {
            #expect(Set(journeys).count == journeys.count)
            return journeys.map { journey in
                #expect(naive.canBeMade(journey, from: origin, to: destination), "\(journey.summary)")
                return Outcome(
                    departure: journey.departsAt.unixTime, arrival: journey.arrivesAt.unixTime,
                    rides: journey.legs.count { $0.ride?.staysSeated == false })
            }
        }

        private func place(_ place: NaiveRouter.Place) -> JourneyPlace {
            switch place {
            case .stop(let stop): .stop(naive.network.stops[stop].id)
            case .point(let point): .point(point)
            }
        }
    }
}
