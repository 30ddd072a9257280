import TransitKit
import TransitQuery

@testable import TransitQueryKit
@testable import TransitRouting

extension TransitDatabase {
    /// Lends `body` the searcher of a plan. Left to itself, none has lower bounds in a network as small as a test's.
    func withSearcher<Value>(
        for query: PlanQuery, hasBounds: Bool, changedBy changes: ((Schedule) throws -> any ChangeSource)? = nil,
        _ body: (Searcher, Planner) throws -> Value
    ) throws -> Value {
        try read { schedule in
            try Router.using(query.options, in: schedule) { router in
                var planner = try Planner(query, router: router)
                try planner.router.apply(changes?(schedule), at: planner.time)
                let searcher = try planner.searcher(by: planner.router)
                searcher.needsBounds = hasBounds
                return try body(searcher, planner)
            }
        }
    }

    /// What a plan lists, with or without lower bounds.
    func listed(_ query: PlanQuery, hasBounds: Bool) throws -> [Journey] {
        try withSearcher(for: query, hasBounds: hasBounds) { searcher, planner in
            let end = planner.time + planner.direction.sign * planner.horizon
            return try searcher.list(
                planner.listing, going: planner.direction, from: planner.time, until: end,
                beside: searcher.walk(going: planner.direction, from: planner.time)
            )
            .map { try $0.journey() }
        }
    }

    /// The journeys with rides that no other beats on both time and rides, before any is weighed. Fastest first.
    func unranked(_ query: PlanQuery, hasBounds: Bool) throws -> [Journey] {
        try withSearcher(for: query, hasBounds: hasBounds) { searcher, planner in
            try searcher.best(going: planner.direction, from: planner.time, length: planner.horizon).reversed()
                .map { try $0.journey() }
        }
    }
}
