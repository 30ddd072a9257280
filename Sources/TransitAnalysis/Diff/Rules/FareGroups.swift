import TransitModel
import TransitStore

/// The groups of stops, routes and times that one release's fares name.
struct FareGroups {
    /// Some hours on one kind of day.
    struct Period: Hashable {
        let kind: Int
        let seconds: Range<Int>
    }

    private typealias Membership = (id: String?, member: Int?)

    let release: Release
    let vocabulary: Glossary.Vocabulary

    private var files: RuleFiles { release.ruleFiles }

    /// Their ids are their names.
    var agencies: [Glossary.Group] {
        Self.groups(of: release.routes.map { ($0.row.agencyName, vocabulary[.route, $0.row.id]) })
    }

    var zones: [Glossary.Group] {
        Self.groups(of: files[.stops].map { ($0["zone_id"], vocabulary[.stop, $0["stop_id"]]) })
    }

    /// A platform is in its station's areas, unless it is given some of its own.
    var areas: [Glossary.Group] {
        let byStop = files.rows(of: .stopAreas, by: "stop_id")
        let memberships: [Membership] = release.stops.filter { !$0.row.isStation }.flatMap { stop -> [Membership] in
            let rows = byStop[stop.row.id] ?? byStop[stop.row.parentStation] ?? []
            return rows.map { ($0["area_id"], vocabulary[.stop, stop.row.id]) }
        }
        let areas = files.rows(of: .areas, by: "area_id")
        return Self.groups(of: memberships) { areas[$0]?.first?["area_name"] }
    }

    var networks: [Glossary.Group] {
        let rows = files[.routes] + files[.routeNetworks]
        let networks = files.rows(of: .networks, by: "network_id")
        return Self.groups(of: rows.map { ($0["network_id"], vocabulary[.route, $0["route_id"]]) }) {
            networks[$0]?.first?["network_name"]
        }
    }

    /// `calendars` has one for each kind of day. A member is the number of a period.
    func timeframes(on calendars: [ComparedDays.Calendar], periods: inout [Period: Int]) -> [Glossary.Group] {
        var memberships: [Membership] = []
        for rows in files[.timeframes].grouped(by: { $0["timeframe_group_id"] }) {
            for (kind, calendar) in calendars.enumerated() {
                let holding = rows.filter { row in
                    row["service_id"].flatMap { release.timeframeServices[$0] }.map { calendar.runs($0) } ?? false
                }
                for seconds in Self.joined(holding.map(Self.seconds)) {
                    memberships.append(
                        (rows[0]["timeframe_group_id"], periods.number(of: Period(kind: kind, seconds: seconds))))
                }
            }
        }
        return Self.groups(of: memberships)
    }

    static func groups(of memberships: [(id: String?, member: Int?)], name: (String) -> String? = { _ in nil })
        -> [Glossary.Group]
    {
        memberships.filter { $0.member != nil }.grouped { $0.id }.compactMap { group in
            group[0].id.map { Glossary.Group(id: $0, name: name($0) ?? $0, members: Set(group.compactMap(\.member))) }
        }
    }

    private static func seconds(of timeframe: RuleFiles.Row) -> Range<Int> {
        let start = timeframe["start_time"].flatMap { ServiceTime.seconds(in: $0) } ?? 0
        let end = timeframe["end_time"].flatMap { ServiceTime.seconds(in: $0) } ?? Gregorian.secondsPerDay
        return start..<max(start, end)
    }

    /// Those that touch become one.
    private static func joined(_ ranges: [Range<Int>]) -> [Range<Int>] {
        var joined: [Range<Int>] = []
        for range in ranges.sorted(by: { $0.lowerBound < $1.lowerBound }) {
            if let last = joined.last, last.upperBound >= range.lowerBound {
                joined[joined.count - 1] = last.lowerBound..<max(last.upperBound, range.upperBound)
            } else {
                joined.append(range)
            }
        }
        return joined
    }
}
