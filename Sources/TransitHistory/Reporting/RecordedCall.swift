import TransitModel

/// One departure of a recorded date, and what became of it. Its ids and names are those that applied then.
public struct RecordedCall: Sendable, Equatable, ResultRow {
    /// The date that its trip is listed under.
    public var serviceDate: CivilDate
    /// Its trip's route.
    public var route: Route
    /// Its trip's id, which all runs of a frequency share.
    public var tripID: String
    /// When its run starts, as `HH:MM:SS`. It may pass 24:00:00.
    public var startTime: String = ""
    /// Its trip's headsign.
    public var headsign: String?
    /// Its trip's `direction_id`.
    public var directionID: Int?
    /// Its number within the trip.
    public var stopSequence: Int = 0
    /// The scheduled stop.
    public var stop: Stop
    /// Whether the feed marks its time as exact.
    public var isTimepoint: Bool = false
    /// Whether its run came on top of the timetable.
    public var isAdded: Bool = false
    /// The scheduled time. Nil for an added run that had none.
    public var departsAt: Timestamp?
    /// When the vehicle left.
    public var observedAt: Timestamp?
    /// When the vehicle came.
    public var observedArrivalAt: Timestamp?
    /// Negative is early.
    public var delaySeconds: Int?
    /// What is known of it.
    public var status: CallStatus = .unobserved
    /// What `observedAt` rests on: `prediction`, `stop_status` or `position`.
    public var basis: String?
    /// The vehicle that made its run.
    public var vehicleID: String?

    /// Makes one by hand, for a preview or a test.
    public init(serviceDate: CivilDate, route: Route, tripID: String, stop: Stop) {
        self.serviceDate = serviceDate
        self.route = route
        self.tripID = tripID
        self.stop = stop
    }

    package static let fields: FieldList<RecordedCall> = [
        .field("feed") { $0.stop.feed },
        .field("service_date") { $0.serviceDate },
        .field("route_id") { $0.route.id },
        .field("route_name") { $0.route.name },
        .field("trip_id") { $0.tripID },
        .field("start_time") { $0.startTime },
        .field("headsign") { $0.headsign },
        .field("direction_id") { $0.directionID },
        .field("stop_sequence") { $0.stopSequence },
        .field("stop_id") { $0.stop.id },
        .field("stop_name") { $0.stop.name },
        .field("timepoint") { $0.isTimepoint },
        .field("added") { $0.isAdded },
        .time("departs_at") { $0.departsAt },
        .time("observed_at") { $0.observedAt },
        .time("observed_arrival_at") { $0.observedArrivalAt },
        .field("delay_seconds") { $0.delaySeconds },
        .field("status") { $0.status },
        .field("basis") { $0.basis },
        .field("vehicle_id") { $0.vehicleID },
    ]
}

extension RecordedCall: Identifiable {
    public var id: ResultID { ResultID(stop.feed, serviceDate, tripID, startTime, isAdded, stopSequence) }
}

extension RecordedCall {
    init(at position: Int, stop: RecordedStop, of observed: ObservedRun, on day: RecordedDay) {
        let (run, call) = (observed.run, observed.run.pattern.calls[position])
        func timestamp(_ time: Int?) -> Timestamp? { time.map { Timestamp(unixTime: $0, in: stop.zone ?? day.zone) } }
        self.init(serviceDate: day.date, route: run.pattern.route.row, tripID: run.tripID, stop: stop.row)
        startTime = ServiceTime.text(seconds: run.startSeconds)
        (headsign, directionID, vehicleID) = (run.pattern.headsign, run.pattern.direction, run.vehicleID)
        (stopSequence, isTimepoint, isAdded) = (call.sequence, call.traits.contains(.timepoint), run.kind == .added)
        departsAt = timestamp(observed.scheduledTime(at: position))
        observedAt = timestamp(observed.passage(at: position)?.time)
        observedArrivalAt = timestamp(run.observations[position].arrival?.time)
        (delaySeconds, status) = (observed.delay(at: position), observed.status(at: position))
        basis = observed.passage(at: position)?.basis.name
    }
}

extension Observation.Basis {
    var name: String {
        switch self {
        case .prediction: "prediction"
        case .stopStatus: "stop_status"
        case .position: "position"
        }
    }
}
