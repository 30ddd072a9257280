import Testing
import TransitCLI
import TransitModel
import TransitQuery
import TransitStore

struct NotationTests {
    /// It is 2026-05-09T23:30:00Z, which in Tokyo is already the 10th.
    @Test(arguments: [
        ("now", "2026-05-10T08:30:00"), ("7:05", "2026-05-10T07:05:00"), ("Tomorrow 08:30", "2026-05-11T08:30:00"),
        ("2026-01-02", "2026-01-02T00:00:00"), ("20260102", "2026-01-02T00:00:00"),
        ("2026-01-02 08:30", "2026-01-02T08:30:00"), ("2026-01-02T08:30:15", "2026-01-02T08:30:15"),
        ("2026-01-02T08:30:00.250Z", "2026-01-02T17:30:00"), ("2026-01-02T08:30-03:30", "2026-01-02T21:00:00"),
        ("2026-01-02 08:30:00 +0200", "2026-01-02T15:30:00"), ("@0", "1970-01-01T09:00:00"),
        ("8am", "2026-05-10T08:00:00"), ("12am", "2026-05-10T00:00:00"), ("12:15 PM", "2026-05-10T12:15:00"),
        ("8.30 p.m.", "2026-05-10T20:30:00"), ("noon", "2026-05-10T12:00:00"), ("midnight", "2026-05-11T00:00:00"),
        ("monday 08:00", "2026-05-11T08:00:00"), ("sun", "2026-05-10T00:00:00"), ("next sunday", "2026-05-17T00:00:00"),
        ("Tues at 7pm", "2026-05-12T19:00:00"), ("8am tomorrow", "2026-05-11T08:00:00"),
        ("+10m", "2026-05-10T08:40:00"),
        ("-1h30m", "2026-05-10T07:00:00"), ("in 2 hours", "2026-05-10T10:30:00"), ("now+1d", "2026-05-11T08:30:00"),
    ])
    func readsAMoment(text: String, expected: String) throws {
        let tokyo = try #require(ZoneDatabase.zone(named: "Asia/Tokyo"))
        let time = try Moment(parsing: text).unixTime(now: 1_778_369_400, in: tokyo)
        #expect(Timestamp(unixTime: time, in: tokyo).description == expected + "+09:00")
    }

    @Test(arguments: [
        "", "soon", "25:00", "08:60", "8", "2026-02-30", "2026-05-0908:30", "08:30Z", "2026-05-09T", "@", "@1e9",
        "@1778308200000", "@99999999999999999999", "2026-05-09T08:30+25:00", "13pm", "0am", "8.30", "+", "+99999999d",
        "mo 8am", "next",
    ])
    func refusesAMoment(text: String) {
        let error = #expect(throws: TransitError.self) { try Moment(parsing: text).unixTime(now: 0, in: .utc) }
        #expect(error?.code == .invalidArgument)
    }

    @Test func readsDurations() throws {
        let expected = ["90s": 90, "20m": 1200, "1h30m": 5400, "2d": 172_800, "20": 1200, "1.5h": 5400, "5 min": 300]
        for (text, seconds) in expected { #expect(try OptionNotation.duration(text) == .seconds(seconds)) }
        for text in ["", "m", "-5", "1h30", "5x", "1..2h", "nan"] {
            #expect(throws: TransitError.self) { try OptionNotation.duration(text) }
        }
    }

    @Test func readsDistancesAndPositions() throws {
        #expect(try ["500", "500m", "1.5km", "0.5mi"].map(OptionNotation.distance) == [500, 500, 1500, 804.672])
        for text in ["", "-1", "km", "1km2", "inf"] {
            #expect(throws: TransitError.self) { try OptionNotation.distance(text) }
        }
        #expect(Notation.coordinate("−33.87, 151.21") == Coordinate(latitude: -33.87, longitude: 151.21))
        #expect(["1", "1,2,3", "nan,0", "0x1,2", "Main St, North"].allSatisfy { Notation.coordinate($0) == nil })
        #expect([419.6, 3249, 123_456].map(Notation.text(meters:)) == ["420 m", "3.2 km", "123 km"])
    }

    @Test func knowsExtendedRouteTypes() {
        let modes = [3, 109, 200, 401, 405, 715, 800, 900, 1000, 1100, 1300, 1400, 1501, 1700, nil].map(
            Mode.init(routeType:))
        #expect(
            modes.map(\.rawValue).joined(separator: " ")
                == "bus rail coach subway monorail bus trolleybus tram ferry air aerial_lift funicular taxi other other"
        )
    }
}

extension Moment {
    /// In a feed whose typical days are all 2026-09-09.
    func unixTime(now: Int, in zone: TimeZoneRules) throws -> Int {
        try unixTime(now: now, zone: { zone }, typical: { _ in try #require(CivilDate("2026-09-09")) })
    }
}
