import TransitKit

/// What a client has to know of an answer's live data, for a header to carry.
package struct LiveReport {
    static let header: String = "Transit-Live"
    private static let mostIDBytes: Int = 500

    private let freshness: Freshness
    private let ageSeconds: Int?
    private let alerts: [Alert]

    /// - Parameters:
    ///   - ageSeconds: That of the oldest message.
    ///   - alerts: Those that bear on the rows, gravest first.
    package init(_ freshness: Freshness, ageSeconds: Int?, alerts: [Alert]) {
        self.freshness = freshness
        self.ageSeconds = ageSeconds
        self.alerts = alerts
    }

    var headerValue: String {
        var room = Self.mostIDBytes
        let ids = alerts.compactMap { $0.id.map(Datum.text) }.prefix { id in
            room -= id.asciiJSON.utf8.count + 1
            return room >= 0
        }
        let members: [(key: String, value: Datum)] = [
            ("status", freshness.datum), ("age_seconds", ageSeconds.datum), ("alert_ids", .list(Array(ids))),
        ]
        return Datum.object(members).asciiJSON
    }
}
