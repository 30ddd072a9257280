import TransitModel
import TransitQuery
import TransitRealtime

extension Schedule {
    package func plan(_ query: PlanQuery) throws -> Answer<Journey> {
        try Planner(query, router: Router(query.options, on: .timetable, in: self)).answer()
    }

    package func plan(_ query: PlanQuery, realtime messages: [FeedMessage], language: String?) throws -> RealtimeAnswer<
        Journey
    > {
        let planner = try Planner(query, router: Router(query.options, on: .predictions, in: self))
        let report = try planner.router.apply(messages, at: planner.time)
        let answer = try planner.answer()
        let alerts = try alerts(on: answer.rows, realtime: messages, language: language, scope: planner.router.scope)
        return RealtimeAnswer(answer, alerts: alerts, report: report)
    }

    package func reach(_ query: ReachQuery) throws -> Answer<ReachedStop> {
        try Explorer(query, router: Router(query.options, on: .timetable, in: self)).answer()
    }

    package func reach(_ query: ReachQuery, realtime messages: [FeedMessage]) throws -> RealtimeAnswer<ReachedStop> {
        let explorer = try Explorer(query, router: Router(query.options, on: .predictions, in: self))
        let report = try explorer.router.apply(messages, at: explorer.start)
        return RealtimeAnswer(try explorer.answer(), report: report)
    }
}
