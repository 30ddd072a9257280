import TransitModel
import TransitStore

/// Some hours on one kind of day.
struct TimeframePiece: Hashable {
    let kind: Int
    let seconds: Range<Int>
}

/// The groups of stops, routes and times that one release's fares name.
struct FareGroupReader {
    private typealias Membership = (id: String?, member: Int?)

    let release: Release
    let vocabulary: SubjectNumbers

    private var files: RuleFiles { release.ruleFiles }

    /// Their ids are their names.
    var agencies: [FareGroup] {
        Self.groups(of: release.routes.map { ($0.row.agencyName, vocabulary[.route, $0.row.id]) })
    }

    var zones: [FareGroup] {
        Self.groups(of: files[.stops].map { ($0["zone_id"], vocabulary[.stop, $0["stop_id"]]) })
    }

    /// A platform is in its station's areas, unless it is given some of its own.
    var areas: [FareGroup] {
        let byStop = files.rows(of: .stopAreas, by: "stop_id")
        let memberships: [Membership] = release.stops.filter { !$0.row.isStation }.flatMap { stop -> [Membership] in
            let rows = byStop[stop.row.id] ?? byStop[stop.row.parentStation] ?? []
            return rows.map { ($0["area_id"], vocabulary[.stop, stop.row.id]) }
        }
        let areas = files.rows(of: .areas, by: "area_id")
        return Self.groups(of: memberships) { areas[$0]?.first?["area_name"] }
    }

    var networks: [FareGroup] {
        let rows = files[.routes] + files[.routeNetworks]
        let networks = files.rows(of: .networks, by: "network_id")
        return Self.groups(of: rows.map { ($0["network_id"], vocabulary[.route, $0["route_id"]]) }) {
            networks[$0]?.first?["network_name"]
        }
    }

    /// The seconds at which a timeframe starts or ends.
    var timeframeBounds: [Int] {
        files[.timeframes].map(Self.seconds).flatMap { [$0.lowerBound, $0.upperBound] }
    }

    /// A member is the number of a period from one of `bounds` to the next, so that timeframes which overlap have
    /// members in common. `calendars` has one for each kind of day.
    func timeframes(cutAt bounds: [Int], on calendars: [ServicesAround], periods: inout [TimeframePiece: Int])
        -> [FareGroup]
    {
        let pieces: [Range<Int>] = zip(bounds, bounds.dropFirst()).map { $0..<$1 }
        var memberships: [Membership] = []
        for row in files[.timeframes] {
            guard let service = row["service_id"].flatMap({ release.timeframeServices[$0] }) else { continue }
            let hours = Self.seconds(of: row)
            let covered = pieces.filter { hours.contains($0.lowerBound) }
            for (kind, calendar) in calendars.enumerated() where calendar.runs(service) {
                for seconds in covered {
                    let period = periods.number(of: TimeframePiece(kind: kind, seconds: seconds))
                    memberships.append((row["timeframe_group_id"], period))
                }
            }
        }
        return Self.groups(of: memberships)
    }

    static func groups(of memberships: [(id: String?, member: Int?)], name: (String) -> String? = { _ in nil })
        -> [FareGroup]
    {
        memberships.filter { $0.member != nil }.grouped { $0.id }.compactMap { group in
            group[0].id.map { FareGroup(id: $0, name: name($0) ?? $0, members: Set(group.compactMap(\.member))) }
        }
    }

    private static func seconds(of timeframe: RuleRow) -> Range<Int> {
        let start = timeframe["start_time"].flatMap { ServiceTime.seconds(in: $0) } ?? 0
        let end = timeframe["end_time"].flatMap { ServiceTime.seconds(in: $0) } ?? Gregorian.secondsPerDay
        return start..<max(start, end)
    }
}

extension [TimeframePiece] {
    /// Those that follow each other on one kind of day become one.
    var merged: [TimeframePiece] {
        var merged: [TimeframePiece] = []
        for period in ordered(by: { ($0.kind, $0.seconds.lowerBound) < ($1.kind, $1.seconds.lowerBound) }) {
            if let last = merged.last, last.kind == period.kind, last.seconds.upperBound == period.seconds.lowerBound {
                let seconds: Range<Int> = last.seconds.lowerBound..<period.seconds.upperBound
                merged[merged.count - 1] = TimeframePiece(kind: last.kind, seconds: seconds)
            } else {
                merged.append(period)
            }
        }
        return merged
    }
}
