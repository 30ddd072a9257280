import TransitKit

// The fields and cells that several kinds of statistics and changes share.
extension Field {
    /// Some fields of a part of the row, with a prefix before their names.
    static func part<Part>(_ fields: [Field<Part>], prefix: String = "", _ part: @escaping (Row) -> Part?) -> [Field] {
        fields.map { field in Field(prefix + field.name) { part($0).map(field.value) } }
    }

    /// The routes at a stop or on a segment.
    static func routeList(_ routes: @escaping (Row) -> [Route]) -> [Field] {
        [
            Field("routes") { routes($0).count },
            Field("route_ids") { routes($0).map { $0.id } },
            Field("route_names") { routes($0).map { $0.name } },
        ]
    }
}

extension Field where Row == ServiceTotals {
    static var totals: [Field] {
        [
            Field("trips") { $0.trips },
            Field("first_departure_time") { $0.firstDepartureTime },
            Field("last_departure_time") { $0.lastDepartureTime },
            Field("last_arrival_time") { $0.lastArrivalTime },
            Field("revenue_hours") { $0.revenueHours },
            Field("revenue_km") { $0.revenueKilometers },
            Field("straight_line_km") { $0.straightKilometers },
            Field("speed_kmh") { $0.speed },
            Field("trips_taking_no_time") { $0.tripsTakingNoTime },
            Field("peak_trips") { $0.peakTrips },
            Field("peak_vehicles") { $0.peakVehicles },
        ]
    }
}

extension Field where Row == Headways {
    /// `count` names the number of departures.
    static func headways(count: String = "departures") -> [Field] {
        [
            Field(count) { $0.departures },
            Field("first_departure_time") { $0.firstDepartureTime },
            Field("last_departure_time") { $0.lastDepartureTime },
            Field("mean_headway_seconds") { $0.meanSeconds },
            Field("median_headway_seconds") { $0.medianSeconds },
            Field("longest_headway_seconds") { $0.longestSeconds },
            Field("longest_wait_seconds") { $0.longestWaitSeconds },
        ]
    }
}

extension Column {
    /// Text that stands to the right, as numbers do.
    static func figure(
        _ title: String, _ presence: ColumnPresence = .always, fit: ColumnFit = .whole,
        _ text: @escaping (Row) -> String?
    )
        -> Column
    {
        Column(title, presence, fit: fit, alignment: .right) { Line(text($0)) }
    }
}

extension Wording {
    /// `1,223.5`.
    static func decimal(_ value: Double) -> String {
        let tenths = Int((value * 10).rounded())
        return "\(number(tenths / 10)).\(tenths % 10)"
    }

    /// `15` or `7.5`, with no unit.
    static func minutes(_ seconds: Int) -> String {
        seconds.isMultiple(of: 60) ? number(seconds / 60) : decimal(Double(seconds) / 60)
    }

    /// `25:10`, for `25:10:30`.
    static func clock(_ time: String?) -> String? {
        time.map { String($0.dropLast(3)) }
    }
}
