import TransitModel
import TransitQuery

/// A row of the schedule with what realtime messages say of it. The row's own properties can be read from it directly.
///
/// It is encoded as the row, with more keys.
@dynamicMemberLookup
public struct Live<Row: Sendable>: Sendable {
    /// The row as scheduled. In an added trip without a timetable, its times are the expected ones.
    public var scheduled: Row
    /// Whether the vehicle is predicted, cancelled, and so on.
    public var status: LiveStatus = .scheduled
    /// The predicted departure, or the arrival in a list of arrivals and at a trip's last stop. Nil means unknown.
    public var expectedAt: Timestamp?
    /// How much later than scheduled that is: negative if early. Nil means unknown, not on time.
    public var delaySeconds: Int?
    /// The predicted arrival.
    public var expectedArrivalAt: Timestamp?

    /// Makes one by hand, for a preview or a test.
    public init(_ scheduled: Row) {
        self.scheduled = scheduled
    }

    /// A property of the scheduled row.
    public subscript<Value>(dynamicMember property: KeyPath<Row, Value>) -> Value {
        scheduled[keyPath: property]
    }

    /// Those that follow the row's own.
    private static var forecastFields: FieldList<Live> {
        [
            .field("status") { $0.status },
            .field("delay_seconds") { $0.delaySeconds },
            .time("expected_at") { $0.expectedAt },
            .time("expected_arrival_at") { $0.expectedArrivalAt },
        ]
    }
}

extension Live: Equatable where Row: Equatable {}

extension Live: Encodable where Row: Encodable {
    public func encode(to encoder: any Encoder) throws {
        try scheduled.encode(to: encoder)
        try Self.forecastFields.object(self).encode(to: encoder)
    }
}

extension Live where Row: ResultRow {
    package static var fields: FieldList<Live> {
        [.lentPart(Row.fields) { live, field in field(live.scheduled) }, forecastFields]
    }
}

extension Live: Identifiable where Row: Identifiable {
    public var id: Row.ID { scheduled.id }
}
