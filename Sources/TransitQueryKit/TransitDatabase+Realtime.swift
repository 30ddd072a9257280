import TransitQuery
import TransitRealtime

extension TransitDatabase {
    /// Lists departures, or arrivals, with predictions. The window, the order and the limit go by expected times.
    ///
    /// `language` is the BCP 47 tag to prefer for alerts. Nil means that of the settings, else the agency's.
    public func departures(_ query: DepartureQuery, realtime messages: [RealtimeMessage], language: String? = nil)
        throws -> RealtimeAnswer<Live<Departure>>
    {
        try read { try LiveData(messages, in: $0).departures(query, language: language).answer }
    }

    /// Lists departures, or arrivals, with predictions. The window, the order and the limit go by expected times.
    ///
    /// `language` is the BCP 47 tag to prefer for alerts. Nil means that of the settings, else the agency's.
    public func departures(_ query: DepartureQuery, realtime messages: [RealtimeMessage], language: String? = nil)
        async throws -> RealtimeAnswer<Live<Departure>>
    {
        try await read { try LiveData(messages, in: $0).departures(query, language: language).answer }
    }

    /// Lists the stops of a scheduled or added trip, with predictions. A run that the messages speak of is preferred.
    public func trip(_ query: TripQuery, realtime messages: [RealtimeMessage], language: String? = nil) throws
        -> RealtimeAnswer<Live<TripStop>>
    {
        try read { try LiveData(messages, in: $0).trip(query, language: language) }
    }

    /// Lists the stops of a scheduled or added trip, with predictions. A run that the messages speak of is preferred.
    public func trip(_ query: TripQuery, realtime messages: [RealtimeMessage], language: String? = nil) async throws
        -> RealtimeAnswer<Live<TripStop>>
    {
        try await read { try LiveData(messages, in: $0).trip(query, language: language) }
    }

    /// Lists the alerts in some messages.
    public func alerts(_ query: AlertQuery = AlertQuery(), realtime messages: [RealtimeMessage]) throws
        -> RealtimeAnswer<Alert>
    {
        try read { try AlertList($0, realtime: messages.map(\.content)).answer(query) }
    }

    /// Lists the alerts in some messages.
    public func alerts(_ query: AlertQuery = AlertQuery(), realtime messages: [RealtimeMessage]) async throws
        -> RealtimeAnswer<Alert>
    {
        try await read { try AlertList($0, realtime: messages.map(\.content)).answer(query) }
    }

    /// Lists the vehicles in some messages.
    public func vehicles(_ query: VehicleQuery = VehicleQuery(), realtime messages: [RealtimeMessage]) throws
        -> RealtimeAnswer<Vehicle>
    {
        try read { try VehicleList($0, realtime: messages.map(\.content)).answer(query) }
    }

    /// Lists the vehicles in some messages.
    public func vehicles(_ query: VehicleQuery = VehicleQuery(), realtime messages: [RealtimeMessage]) async throws
        -> RealtimeAnswer<Vehicle>
    {
        try await read { try VehicleList($0, realtime: messages.map(\.content)).answer(query) }
    }

    /// The departures with predictions, and what a board needs for its title and its clock.
    package func board(_ query: DepartureQuery, realtime messages: [RealtimeMessage]) throws
        -> (answer: RealtimeAnswer<Live<Departure>>, subject: BoardSubject?)
    {
        try read { try LiveData(messages, in: $0).departures(query, language: nil) }
    }

    /// Hands over a whole service date of all stops one row at a time, so that it takes little memory.
    package func forEachDeparture(
        ofAllStops query: DepartureQuery, realtime messages: [RealtimeMessage],
        _ body: (Live<Departure>) throws -> Void
    ) throws -> (summary: AnswerSummary, report: RealtimeReport) {
        try read { schedule in
            let live = LiveData(messages, in: schedule)
            return (
                try DepartureList(schedule, changedBy: live).forEach(query) { try body($1.applied(to: $0)) },
                live.report
            )
        }
    }
}

extension LiveData {
    convenience init(_ messages: [RealtimeMessage], in schedule: Schedule) {
        self.init(messages.map(\.content), in: schedule)
    }
}
