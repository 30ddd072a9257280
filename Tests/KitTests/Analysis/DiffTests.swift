import TestSupport
import Testing
import TransitKit

struct DiffTests: DiffFixture {
    private static func stops(_ rows: String...) -> [String: String?] {
        ["stops.txt": (["stop_id,stop_name,stop_lat,stop_lon"] + rows).joined(separator: "\n")]
    }

    @Test func idsOrderAndTheWayOfWritingPlayNoPart() throws {
        // Ids are swapped, two trips become a frequency, and the weekday service is cut in two.
        var files = Self.stops("A,Cedar,52.53,13.4", "C,Birch,52.51,13.4", "B,Alder,52.5,13.4")
        files["routes.txt"] = "route_id,route_short_name,route_type\nR,2,0\nS,1,3\n"
        files["frequencies.txt"] = "trip_id,start_time,end_time,headway_secs\nd,08:00:00,09:30:00,3600\n"
        files["calendar.txt"] = TestFeed.calendar(
            "1,1,1,1,1,1,0,0,20260504,20260531", "2,1,1,0,0,0,0,0,20260504,20260531",
            "3,0,0,1,1,1,0,0,20260504,20260531", "4,0,0,0,0,0,1,1,20260504,20260531")
        let trips = [
            "a,R,4: B 12:00 A 12:30", "b,S,2: A 10:00 C - B 10:20", "c,S,3: A 10:00 C - B 10:20",
            "d,S,1: B 00:00 C 00:10 A 00:20",
        ]
        let diff = try diff(to: Self.feed(trips, files: files))
        #expect(diff.routes == [] && diff.stops == [] && diff.trips == [] && diff.dates == [])
    }

    @Test func tripsAreAddedRemovedRetimedAndRerouted() throws {
        let diff = try diff(
            to: Self.feed([
                "w,R,week: A 07:58 B 08:10 C 08:23", "x,R,week: A 09:00 C 09:20", "y,R,week: A 15:00 C 15:30",
                "z,R,week: A 16:00 C 16:30", Self.trips[3],
            ]))
        let route = try #require(diff.routes.first)
        #expect(diff.routes.count == 1 && route.change == .changed && counts(route.service) == [2, 1, 1, 1, 0])
        #expect([route.service.tripsBefore, route.service.tripsAfter, route.dates.count] == [3, 4, 20])
        #expect([route.service.hoursBefore, route.service.hoursAfter] == [1, 1.75])
        #expect([route.dates.first, route.dates.last] == [CivilDate("2026-05-04"), CivilDate("2026-05-29")])
        #expect(
            diff.trips.map { "\($0.change) \($0.oldTrip?.id ?? "-") \($0.trip.id)" }
                == ["changed a w", "changed b x", "removed c c", "added - y", "added - z"])
        #expect(diff.trips[0].shiftSeconds == 180 && diff.trips[1].stopsRemoved == ["Birch"])
        #expect(
            diff.stops.map { "\($0.stop.id) \($0.departuresBefore ?? -1) \($0.departuresAfter ?? -1)" }
                == ["A 2 4", "B 3 1", "C 1 0"])
        #expect(diff.dates.count == 20 && counts(diff.dates[0].service) == [2, 1, 1, 1, 0])
    }

    @Test func aHolidayChangesOnlyItsDate() throws {
        let new = Self.feed(files: [
            "calendar_dates.txt": "service_id,date,exception_type\nweek,20260514,2\nend,20260514,1"
        ])
        let all = try diff(to: new)
        #expect(all.routes.map { counts($0.service) } == [[0, 0, 0, 0, 3], [0, 0, 0, 0, 1]])
        #expect(all.routes.map(\.change) == [.changed, .changed] && all.trips.allSatisfy(\.isRedated))
        #expect(
            all.dates.map { "\($0.serviceDate) \($0.service.tripsBefore) \($0.service.tripsAfter)" } == [
                "2026-05-14 3 1"
            ])
        #expect(try diff(to: new) { $0.serviceDate = .weekday }.routes == [])
        #expect(try diff(to: new) { $0.firstDate = try Day(parsing: "2026-05-14") }.dates == all.dates)
        #expect(try diff(to: new) { $0.firstDate = try Day(parsing: "2026-05-15") }.routes == [])
        #expect(
            try diff(to: new) { $0.serviceDate = try Day(parsing: "2026-05-14") }.routes.map(\.change) == [
                .removed, .added,
            ])
    }

    @Test(arguments: [["A", "B", "C"], ["p", "q", "r"]])
    func stopsAreMovedAndRenamedWithNoChangeToTrips(ids: [String]) throws {
        let (a, b, c) = (ids[0], ids[1], ids[2])
        let trips = Self.trips.map {
            $0.replacing(" A ", with: " \(a) ").replacing(" B ", with: " \(b) ").replacing(" C ", with: " \(c) ")
        }
        let stops = Self.stops(
            "\(a),Ash,52.5,13.4", "\(b),Birch,52.511,13.4", "\(c),Cedar,52.53001,13.4", "N,Elm,53,13")
        let diff = try diff(to: Self.feed(trips, files: stops))
        #expect(diff.routes == [] && diff.trips == [])
        #expect(
            diff.stops.map { "\($0.change) \($0.stop.name ?? "") \($0.isRenamed) \($0.distanceMoved ?? 0)" }
                == ["changed Ash true 0.0", "changed Birch false 111.2", "added Elm false 0.0"])
    }

    @Test func routesAreRenamedAddedRemovedAndPicked() throws {
        let trips = Self.trips.prefix(3).map { $0.replacing(",R,", with: ",N,") } + ["e,F,end: B 12:00 C 12:30"]
        let new = Self.feed(trips, files: ["routes.txt": "route_id,route_short_name,route_type\nN,10,3\nF,F,4\n"])
        let all = try diff(to: new)
        #expect(
            all.routes.map { "\($0.change) \($0.route.name) \($0.isRenamed)" } == [
                "removed 2 false", "changed 10 true", "added F false",
            ])
        #expect(
            all.stops.map { $0.routesAdded + ["/"] + $0.routesRemoved } == [["/", "2"], ["F", "/"], ["F", "/", "2"]])
        #expect(try diff(to: new) { $0.routes = ["1", "F"] }.routes.map(\.route.id) == ["N", "F"])
        #expect(try diff(to: new) { $0.modes = [.tram] }.routes.map(\.route.id) == ["S"])
        #expect(throws: TransitError.self) { try diff(to: new) { $0.routes = ["99"] } }
    }

    @Test func datesThatOneReleaseLacksAreNoChangeOfService() throws {
        let diff = try diff(to: Self.feed(from: 20_260_511, to: 20_260_602))
        #expect(diff.routes == [] && diff.trips == [])
        #expect(diff.dates.map(\.change) == Array(repeating: .removed, count: 7) + [.added, .added])
    }

    @Test(arguments: [20_260_531, 20_260_601])
    func aLaterTimetableIsComparedByItsTypicalWeek(start: Int) throws {
        #expect(try diff(to: Self.feed(from: start, to: 20_260_628)).routes == [])
        let diff = try diff(to: Self.feed(Array(Self.trips.dropFirst()), from: start, to: 20_260_628))
        #expect(diff.routes.map { counts($0.service) } == [[0, 1, 0, 0, 0]])
        #expect(diff.notes.contains { $0.hasPrefix("Compared typical weeks") })
    }

    @Test func faultyRowsAreOwnedUpTo() throws {
        let diff = try diff(to: Self.feed(Self.trips + ["e,R,week: A 20:00 nowhere 20:10 C 20:20"]))
        #expect(diff.notes.contains { $0.contains("1 faulty row of") })
    }

    @Test func aRouteThatEndsEarlierLeadsAndDroppedPastTripsAreNoted() throws {
        func feed(week: String, end: String) -> TestFeed {
            let calendar = TestFeed.calendar(
                "week,1,1,1,1,1,0,0,\(week)", "end,0,0,0,0,0,1,1,\(end)", "all,1,1,1,1,1,1,1,20260504,20260531")
            return Self.feed(Self.trips + ["e,R,all: A 20:00 C 20:20"], files: ["calendar.txt": calendar])
        }
        let whole = "20260504,20260531"
        let old = feed(week: whole, end: whole)
        let ended = try diff(from: old, to: feed(week: "20260507,20260531", end: "20260504,20260517"))
        #expect(ended.routes.map(\.route.id) == ["S", "R"])
        #expect(ended.routes.map(\.endDate) == [CivilDate("2026-05-17"), nil])
        #expect(ended.routes.first?.oldEndDate == CivilDate("2026-05-31"))
        let dropped = try diff(from: old, to: feed(week: "20260507,20260531", end: whole))
        #expect(dropped.notes.last?.hasPrefix("Before 2026-05-07, nearly all changes") == true)
        let thinned = try diff(to: Self.feed(Array(Self.trips.dropFirst())))
        #expect(!thinned.notes.contains { $0.contains("removals") })
    }

    @Test func aTypicalWeekIsNotPassedOffAsTheDatesAffected() throws {
        let old = Self.feed(Array(Self.trips.prefix(3)))
        let later = try diff(from: old, to: Self.feed(Array(Self.trips.dropFirst()), from: 20_260_615, to: 20_260_830))
        #expect(later.routes[0].summary.hasSuffix("Affects Mon to Fri of a typical week."))
        #expect(
            later.routes[1].summary.hasSuffix(
                "Affects Sat, Sun of a typical week. It runs from 2026-06-20 to 2026-08-30."))
        #expect(later.notes.contains("Neither has service for 16 days between them: 2026-05-30 to 2026-06-14."))
        #expect(later.dates.allSatisfy { !$0.isCompared && $0.summary.hasSuffix("release covers it.") })
        let overlapping = try diff(to: Self.feed(Array(Self.trips.dropFirst()), from: 20_260_528, to: 20_260_830))
        #expect(
            overlapping.routes[0].summary.hasSuffix(
                "Affects 2 dates, 2026-05-28 to 2026-05-29, and Mon to Fri of a typical week."))
        let adjoining = try diff(to: Self.feed(from: 20_260_601, to: 20_260_628))
        #expect(!(overlapping.notes + adjoining.notes).contains { $0.hasPrefix("Neither has") })
    }

    @Test func aStopLosesAllServiceOnlyIfNoRouteIsLeft() throws {
        let new = Self.feed([Self.trips[3]])
        #expect(try diff(to: new).stops.filter(\.losesAllService).map(\.stop.id) == ["B"])
        #expect(try diff(to: new) { $0.routes = ["1"] }.stops.map(\.losesAllService) == [false, false, false])
    }
}
