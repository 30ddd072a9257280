import Foundation
import TestSupport
import Testing
import TransitKit

/// Compares departures with a model that lists every run of every day, and takes its time zones from Foundation.
struct NaiveDepartureTests {
    @Test(arguments: 1...8)
    func agreeOnARandomFeed(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        let model = NaiveFeed(using: &random)
        let feeds = try TestDatabase(TestFeed(model.files))
        // A feed that an earlier release imported has no packed rows.
        if seed.isMultiple(of: 4) { try feeds.rows("DELETE FROM _packed_patterns") }
        let all = try model.departures()
        let (first, last) = (try #require(all.first).time, try #require(all.last).time)

        var compared = 0
        for _ in 0..<40 {
            let stop = "s\(Int.random(in: 0..<NaiveFeed.stopCount, using: &random))"
            let start = Int.random(in: first - 7200...last, using: &random) / 300 * 300
            let length = [300, 3600, 86_400, 400_000].randomElement(using: &random) ?? 0
            let limit = [0, 1, 7].randomElement(using: &random) ?? 0
            let inWindow = all.filter { (start..<start + length).contains($0.time) }
            let expected = inWindow.filter { $0.stop == stop }

            let answer = try feeds.database.departures(
                DepartureQuery(stop: stop, at: .unixTime(start), within: .seconds(length), limit: limit))
            try #require(answer.rows.map(NaiveDeparture.init) == Array(expected.prefix(limit == 0 ? .max : limit)))
            #expect(answer.isTruncated == (limit > 0 && expected.count > limit))
            if expected.isEmpty, let next = all.first(where: { $0.stop == stop && $0.time >= start }) {
                #expect(answer.hint?.contains("is at \(try model.clockText(at: next.time));") == true)
            }
            compared += answer.rows.count

            let served = try feeds.database.stops(
                StopQuery(
                    near: Coordinate(latitude: 1, longitude: 1), servedWithin: .seconds(length), at: .unixTime(start)))
            #expect(
                Dictionary(uniqueKeysWithValues: served.rows.map { ($0.id, $0.nextDepartsAt?.unixTime) })
                    == Dictionary(inWindow.map { ($0.stop, $0.time) }) { first, _ in first })
        }
        #expect(compared > 40)

        let date = try #require(all.randomElement(using: &random)).date
        let day = try feeds.database.departures(.allStops(on: Day(parsing: date))).rows.map(NaiveDeparture.init)
        #expect(day.sorted() == all.filter { $0.date == date })
    }
}

private struct NaiveDeparture: Comparable {
    let time: Int
    let stop: String
    let trip: String
    let sequence: Int
    let date: String

    static func < (a: Self, b: Self) -> Bool {
        (a.time, a.stop, a.trip, a.sequence, a.date) < (b.time, b.stop, b.trip, b.sequence, b.date)
    }
}

extension NaiveDeparture {
    init(_ row: Departure) {
        self.init(
            time: row.departsAt.unixTime, stop: row.stopID, trip: row.tripID, sequence: row.stopSequence,
            date: row.serviceDate.description)
    }
}

/// Twelve days of a month in which the zone changes its clocks.
private struct NaiveFeed {
    struct Trip {
        let service: Int
        let calls: [(stop: Int, seconds: Int, isPickup: Bool)]
        let frequency: (start: Int, end: Int, headway: Int)?
    }

    static let stopCount = 5
    let zone: String
    let month: Int
    let days: ClosedRange<Int>
    /// The weekdays count from Sunday as 1, as Foundation's do.
    var services: [(weekdays: Set<Int>, exceptions: [Int: Bool])] = []
    var trips: [Trip] = []

    init(using random: inout SeededGenerator) {
        func pick(_ range: Range<Int>) -> Int { Int.random(in: range, using: &random) }
        (zone, month, days) =
            [
                ("Europe/Berlin", 3, 20...31), ("America/New_York", 11, 1...12), ("Australia/Lord_Howe", 4, 1...12),
                ("America/Santiago", 9, 1...12),
            ][pick(0..<4)]
        for _ in 0..<3 {
            let exceptions = (0..<3).map { _ in (pick(Range(days)), pick(0..<2) == 0) }
            services.append(
                (Set((1...7).filter { _ in pick(0..<3) > 0 }), Dictionary(exceptions) { first, _ in first }))
        }
        for _ in 0..<25 {
            var seconds = pick(0..<60) * 1800
            let calls = (0..<pick(2..<6)).map { _ in
                seconds += [0, 300, 300, 36_000][pick(0..<4)]
                return (pick(0..<Self.stopCount), seconds, pick(0..<6) > 0)
            }
            let start = pick(0..<50) * 1800
            let frequency = pick(0..<4) == 0 ? (start, start + pick(1..<5) * 1800, pick(1..<5) * 600) : nil
            trips.append(Trip(service: pick(0..<3), calls: calls, frequency: frequency))
        }
    }

    var files: [String: String] {
        func clock(_ time: Int) -> String { String(format: "%d:%02d:00", time / 3600, time / 60 % 60) }
        func date(_ day: Int) -> Int { 20_210_000 + month * 100 + day }
        var lines = [
            "agency": ["agency_name,agency_url,agency_timezone", "A,https://example.org,\(zone)"],
            "routes": ["route_id,route_type", "R,3"],
            "stops": ["stop_id,stop_lat,stop_lon"] + (0..<Self.stopCount).map { "s\($0),1,1" },
            "calendar": ["service_id,sunday,monday,tuesday,wednesday,thursday,friday,saturday,start_date,end_date"],
            "calendar_dates": ["service_id,date,exception_type"], "trips": ["route_id,service_id,trip_id"],
            "stop_times": ["trip_id,stop_id,stop_sequence,departure_time,pickup_type"],
            "frequencies": ["trip_id,start_time,end_time,headway_secs"],
        ]
        for (id, service) in services.enumerated() {
            let flags = (1...7).map { service.weekdays.contains($0) ? "1" : "0" }.joined(separator: ",")
            lines["calendar"]?.append("\(id),\(flags),\(date(days.lowerBound + 1)),\(date(days.upperBound - 1))")
            lines["calendar_dates"]? += service.exceptions.map { "\(id),\(date($0)),\($1 ? 1 : 2)" }
        }
        for (id, trip) in trips.enumerated() {
            lines["trips"]?.append("R,\(trip.service),t\(id)")
            lines["stop_times"]? += trip.calls.enumerated().map {
                "t\(id),s\($1.stop),\($0),\(clock($1.seconds)),\($1.isPickup ? 0 : 1)"
            }
            if let (start, end, headway) = trip.frequency {
                lines["frequencies"]?.append("t\(id),\(clock(start)),\(clock(end)),\(headway)")
            }
        }
        return Dictionary(uniqueKeysWithValues: lines.map { ("\($0).txt", $1.joined(separator: "\n")) })
    }

    func departures() throws -> [NaiveDeparture] {
        let calendar = try calendar()
        var rows: [NaiveDeparture] = []
        for day in days {
            let noon = try #require(calendar.date(from: DateComponents(year: 2021, month: month, day: day, hour: 12)))
            let origin = Int(noon.timeIntervalSince1970) - 12 * 3600
            let date = String(format: "2021-%02d-%02d", month, day)
            for (id, trip) in trips.enumerated() {
                let (weekdays, exceptions) = services[trip.service]
                let isInRange = day > days.lowerBound && day < days.upperBound
                guard exceptions[day] ?? (isInRange && weekdays.contains(calendar.component(.weekday, from: noon)))
                else { continue }
                let listed = trip.calls[0].seconds
                for start in trip.frequency.map({ Array(stride(from: $0.start, to: $0.end, by: $0.headway)) }) ?? [
                    listed
                ] {
                    for (index, call) in trip.calls.enumerated()
                    where call.isPickup && trip.calls[index...].contains(where: { $0.stop != call.stop }) {
                        let time = origin + start + call.seconds - listed
                        rows.append(
                            NaiveDeparture(
                                time: time, stop: "s\(call.stop)", trip: "t\(id)", sequence: index, date: date))
                    }
                }
            }
        }
        return rows.sorted()
    }

    func clockText(at time: Int) throws -> String {
        let (calendar, date) = (try calendar(), Date(timeIntervalSince1970: Double(time)))
        let parts = [Calendar.Component.month, .day, .hour, .minute].map { calendar.component($0, from: date) }
        return String(format: "2021-%02d-%02d %02d:%02d", arguments: parts)
    }

    private func calendar() throws -> Calendar {
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = try #require(TimeZone(identifier: zone))
        return calendar
    }
}
