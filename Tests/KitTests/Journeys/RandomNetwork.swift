import Foundation
import TestSupport
import TransitKit

/// A small feed full of traps: overtaking, loops, frequencies, one-way stops, stations, pathways, blocks, times that
/// fall and every kind of transfer rule. Its trips run through the night, and the nights asked about include both of Berlin's clock changes.
struct RandomNetwork {
    struct Stop {
        let id: String
        let position: Coordinate?
        var station: String?
        var isStation = false
    }

    struct Call {
        let stop: Int
        let arrival: Int
        let departure: Int
        let picksUp: Bool
        let dropsOff: Bool
    }

    struct Trip {
        let id: String
        let route: String
        /// The dates that it runs on, as indexes of `dates`.
        let days: [Int]
        let calls: [Call]
        /// The times at which it leaves its first stop, if it has frequencies.
        let frequency: (start: Int, end: Int, headway: Int)?
        var block = ""
    }

    struct Rule {
        /// Empty where the column is blank.
        var (fromStop, toStop, fromRoute, toRoute, fromTrip, toTrip) = ("", "", "", "", "", "")
        var type = 0
        var seconds = 0

        var key: [String] { [fromStop, toStop, fromRoute, toRoute, fromTrip, toTrip] }
    }

    /// Three in a row. Questions are about the night between the first two.
    let dates: [String]
    private(set) var stops: [Stop] = []
    private(set) var trips: [Trip] = []
    private(set) var rules: [Rule] = []
    /// They are numbered on from the stops.
    private(set) var entrances: [Stop] = []
    /// Each leads one way, between platforms and entrances. Those with odd seconds are stairs.
    private(set) var pathways: [(from: Int, to: Int, seconds: Int)] = []
    private var random: SeededGenerator

    init(seed: Int, hasEntrances: Bool = false) {
        random = SeededGenerator(seed: seed)
        dates =
            [
                ["2021-03-27", "2021-03-28", "2021-03-29"], ["2021-10-30", "2021-10-31", "2021-11-01"],
                ["2021-06-01", "2021-06-02", "2021-06-03"],
            ][seed % 3]
        addStops()
        for route in 0..<number(7...12) { addTrips(route: "r\(route)") }
        for _ in 0..<(seed % 5 == 0 ? 0 : number(5...25)) { addTripToBlock() }
        for _ in 0..<(seed % 2 == 0 ? 0 : 60) { addPathway() }
        // One network in four has no rules, as most feeds have none.
        for _ in 0..<(seed % 4 == 0 ? 0 : number(10...60)) { addRule() }
        if hasEntrances { addEntrances(withPathways: seed % 2 == 1) }
    }

    /// The Unix time from which a date's times count.
    func origin(ofDay day: Int) -> Int {
        let parts = dates[day].split(separator: "-").compactMap { Int($0) }
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = TimeZone(identifier: "Europe/Berlin") ?? .gmt
        let noon = calendar.date(from: DateComponents(year: parts[0], month: parts[1], day: parts[2], hour: 12))
        return Int(noon?.timeIntervalSince1970 ?? 0) - 12 * 3600
    }

    mutating func number(_ range: ClosedRange<Int>) -> Int {
        Int.random(in: range, using: &random)
    }

    mutating func pick<Item>(_ items: [Item]) -> Item {
        items[number(0...items.count - 1)]
    }

    mutating func oneIn(_ count: Int) -> Bool {
        number(1...count) == 1
    }

    mutating func point() -> Coordinate {
        Coordinate(latitude: 52.49 + Double(number(0...2000)) / 1e5, longitude: 13.39 + Double(number(0...3000)) / 1e5)
    }

    private mutating func addStops() {
        for index in 0..<number(10...24) {
            let station = oneIn(5) ? pick(["hub0", "hub1"]) : nil
            stops.append(Stop(id: "s\(index)", position: oneIn(12) ? nil : point(), station: station))
        }
        for id in ["hub0", "hub1"] { stops.append(Stop(id: id, position: point(), isStation: true)) }
    }

    private mutating func addTrips(route: String) {
        let halts = (0..<number(2...5)).map { _ in (number(0...stops.count - 3), !oneIn(8), !oneIn(8)) }
        for _ in 0..<number(2...6) {
            // Some trips of the first night are in the second date's timetable.
            var time = 60 * (oneIn(3) ? number(0...180) : number(1380...1620))
            let frequency = oneIn(6) ? (time, time + 60 * number(1...60), 60 * number(10...30)) : nil
            let calls = halts.map { stop, picksUp, dropsOff in
                let (arrival, departure) = (time, time + (oneIn(4) ? 60 * number(1...9) : 0))
                let falls = frequency == nil && time > 12 * 3600 && oneIn(25)
                time = departure + 60 * (falls ? -number(6...40) : number(0...12))
                return Call(stop: stop, arrival: arrival, departure: departure, picksUp: picksUp, dropsOff: dropsOff)
            }
            let days = pick([[0, 1, 2], [0, 1, 2], [0, 1, 2], [0], [1]])
            trips.append(Trip(id: "t\(trips.count)", route: route, days: days, calls: calls, frequency: frequency))
        }
    }

    /// It follows the stops of some trip from about where and when another ends, so it may or may not be linked.
    private mutating func addTripToBlock() {
        let before = number(0...trips.count - 1)
        guard let end = trips[before].calls.last else { return }
        if trips[before].block.isEmpty { trips[before].block = "b\(number(0...9))" }
        let station = stops[end.stop].station
        let start = pick(stops.indices.filter { $0 == end.stop || (station != nil && stops[$0].station == station) })
        let model = pick(trips)
        var time = end.arrival + 60 * pick([0, 0, 1, 5, 30, 31])
        let calls = ([start] + model.calls.map(\.stop).suffix(2)).map { stop in
            defer { time += 60 * number(1...9) }
            return Call(stop: stop, arrival: time, departure: time, picksUp: true, dropsOff: true)
        }
        trips.append(
            Trip(
                id: "t\(trips.count)", route: model.route, days: trips[before].days, calls: calls, frequency: nil,
                block: trips[before].block))
    }

    private mutating func addPathway() {
        let (from, to) = (number(0...stops.count - 1), number(0...stops.count - 1))
        guard from != to, stops[from].station != nil, stops[from].station == stops[to].station else { return }
        pathways.append((from, to, number(1...600)))
    }

    /// Some of the pathways lead from one station into the other.
    private mutating func addEntrances(withPathways: Bool) {
        for index in 0..<number(1...5) {
            entrances.append(Stop(id: "e\(index)", position: point(), station: pick(["hub0", "hub1"])))
        }
        let all = stops + entrances
        let inside = all.indices.filter { all[$0].station != nil }
        for _ in 0..<(withPathways ? number(4...24) : 0) {
            let (from, to) = (pick(inside), pick(inside))
            guard from != to, all[from].station == all[to].station || oneIn(4) else { continue }
            pathways.append((from, to, number(1...300)))
        }
    }

    private mutating func addRule() {
        let from = pick(trips)
        let to = pick(oneIn(3) ? trips.filter { $0.block == from.block } : trips)
        var rule = Rule()
        (rule.type, rule.seconds) = (pick([0, 1, 1, 2, 2, 3, 3, 4, 4, 5]), 60 * number(0...15))
        if rule.type >= 4 {
            (rule.fromTrip, rule.toTrip) = (from.id, to.id)
            rule.fromStop = oneIn(2) ? "" : stops[pick(from.calls).stop].id
            rule.toStop = oneIn(2) ? "" : stops[pick(to.calls).stop].id
        } else {
            let start = stops[pick(from.calls).stop]
            let end = oneIn(2) ? start : stops[pick(to.calls).stop]
            rule.fromStop = oneIn(2) ? start.station ?? start.id : start.id
            rule.toStop = oneIn(2) ? end.station ?? end.id : end.id
            (rule.fromRoute, rule.fromTrip) = pick([("", ""), ("", ""), (from.route, ""), ("", from.id)])
            (rule.toRoute, rule.toTrip) = pick([("", ""), ("", ""), (to.route, ""), (to.route, to.id)])
        }
        if !rules.contains(where: { $0.key == rule.key }) { rules.append(rule) }
    }
}

extension RandomNetwork {
    var feed: TestFeed {
        func file(_ header: String, _ rows: [[String]]) -> String {
            ([header] + rows.map { $0.joined(separator: ",") }).joined(separator: "\n")
        }
        func clock(_ seconds: Int) -> String { String(format: "%d:%02d:00", seconds / 3600, seconds / 60 % 60) }
        // A search takes other ways where a feed has no such column.
        let blockColumn = trips.contains { !$0.block.isEmpty } ? "block_id" : "trip_headsign"
        let all = stops + entrances
        let stopRows: [[String]] = all.enumerated().map { index, stop in
            let position = stop.position.map { "\($0.latitude),\($0.longitude)" } ?? ","
            return [
                stop.id, stop.id, position, index >= stops.count ? "2" : stop.isStation ? "1" : "0", stop.station ?? "",
            ]
        }
        let callRows: [[String]] = trips.flatMap { trip in
            trip.calls.enumerated().map { index, call -> [String] in
                let types = [call.picksUp, call.dropsOff].map { $0 ? "0" : "1" }
                return [trip.id, clock(call.arrival), clock(call.departure), stops[call.stop].id, "\(index)"] + types
            }
        }
        let frequencyRows: [[String]] = trips.compactMap { trip in
            trip.frequency.map { [trip.id, clock($0.start), clock($0.end), "\($0.headway)"] }
        }
        let pathwayRows: [[String]] = pathways.enumerated().map { index, way in
            ["p\(index)", all[way.from].id, all[way.to].id, "\(1 + way.seconds % 2)", "0", "\(way.seconds)"]
        }
        return TestFeed([
            "stops.txt": file("stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station", stopRows),
            "routes.txt": file("route_id,route_type", Set(trips.map(\.route)).sorted().map { [$0, "3"] }),
            "trips.txt": file(
                "route_id,service_id,trip_id,\(blockColumn)", trips.map { [$0.route, $0.id, $0.id, $0.block] }),
            "pathways.txt": file(
                "pathway_id,from_stop_id,to_stop_id,pathway_mode,is_bidirectional,traversal_time", pathwayRows),
            "calendar.txt": nil,
            "calendar_dates.txt": file(
                "service_id,date,exception_type", trips.flatMap { trip in trip.days.map { [trip.id, dates[$0], "1"] } }),
            "stop_times.txt": file(
                "trip_id,arrival_time,departure_time,stop_id,stop_sequence,pickup_type,drop_off_type", callRows),
            "frequencies.txt": file("trip_id,start_time,end_time,headway_secs", frequencyRows),
            "transfers.txt": file(
                "from_stop_id,to_stop_id,from_route_id,to_route_id,from_trip_id,to_trip_id,transfer_type,min_transfer_time",
                rules.map { $0.key + ["\($0.type)", "\($0.seconds)"] }),
        ])
    }
}
