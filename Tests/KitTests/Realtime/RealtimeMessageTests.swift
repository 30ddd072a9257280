import TestSupport
import Testing
import TransitKit

struct RealtimeMessageTests {
    static let sample = Proto.snapshot(
        at: may11(8),
        [
            .update(.trip("T", date: "20260511"), .stop("A", sequence: 10, departure: .event(delay: -60))),
            .update(
                .trip("extra", start: "08:05:00", route: "R", kind: .new),
                .stop("A", departure: .event(time: may11(8, 5))),
                .stop("B1", arrival: .event(time: may11(8, 9)), assigned: "B2")),
            .update(.trip("often", start: "14:07:00"), delay: 30),
            .alert("Works", about: .informed(route: "R", stop: "A"), periods: [(may11(0), may11(24))]),
            .vehicle("bus", on: .trip("T"), at: (52.5, 13.4), more: Proto().int(3, 20)),
        ])

    static let others: [(bytes: [UInt8], words: String)] = [
        (Array("\n<!DOCTYPE html><title>403 Forbidden</title>".utf8), "an HTML page"),
        (Array(#"{"error": "no key"}"#.utf8), "JSON, and begins \"{\"error\": \"no key\"}\""),
        (Array("header {\n  gtfs_realtime_version: \"2.0\"\n}".utf8), "protobuf's text form"),
        ([0x50, 0x4B, 3, 4, 20, 0], "a zip"), ([0x1F, 0x8B, 8, 0], "a gzip file"), ([], "it is empty"),
        (Array(sample.bytes.dropLast(3)), "cut off after"), (Proto().int(9, 1).bytes, "no header"),
        (sample(endingWith: 0x7B, count: 100_000), "deeper than the limit"),
        (sample(endingWith: 0xFF, count: 11), "cannot be read"),
    ]

    private static func sample(endingWith byte: UInt8, count: Int) -> [UInt8] {
        sample.bytes + repeatElement(byte, count: count)
    }

    @Test(arguments: others.indices)
    func whatIsNoMessageIsNamed(index: Int) {
        let (bytes, words) = Self.others[index]
        let error = #expect(throws: TransitError.self) { try RealtimeMessage(bytes: bytes) }
        #expect(error?.message.contains(words) == true, "\(String(describing: error))")
    }

    @Test func unknownFieldsAndExtensionsArePassedOver() throws {
        // A 64-bit number as field 20, and a group as field 15.
        let odd = Proto(bytes: [0xA1, 1, 1, 2, 3, 4, 5, 6, 7, 8, 0x7B, 0x08, 1, 0x7C]).text(1001, "NYCT").float(9000, 1)
        let stop = odd.text(4, "A").message(3, odd.int(1, 60))
        let entity = odd.message(3, odd.message(1, odd.text(1, "T")).message(2, stop))
        #expect(try TestDatabase(.realtime).board("A", at: may11(8), entity).first == "T 08:00 live 08:01 60")
    }

    @Test func aDeletedEntityIsLeftOut() throws {
        let answer = try TestDatabase(.realtime).live("A", at: may11(8), [.update(.trip("T"), delay: 60).int(2, 1)])
        #expect(answer.report.updateCount == 0)
    }

    @Test func millisecondsAreReadAsSuch() throws {
        #expect(try Proto.snapshot(at: may11(8) * 1000, []).decoded().timestamp == may11(8))
    }

    @Test func aTripWithTooManyStopsIsRefused() {
        let stops = Proto(bytes: Array(repeatElement([0x12, 0], count: 10_001).joined()))
        let error = #expect(throws: TransitError.self) {
            try Proto.snapshot(at: nil, [Proto().message(3, stops)]).decoded()
        }
        #expect(error?.code == .limitExceeded)
    }

    @Test func addedTripsAreBounded() throws {
        let calls = (0..<1000).map { "T,08:00:00,08:00:00,A,\($0)" }.joined(separator: "\n")
        let feeds = try TestDatabase(TestFeed(["stop_times.txt": TestFeed.stopTimes(calls)]))
        let copies = (0..<201).map {
            Proto.update(.trip("T", kind: .duplicated), properties: Proto().text(1, "copy \($0)").text(3, "09:00:00"))
        }
        let report = try feeds.live("B", at: may11(8), copies).report
        #expect(report.matchedCount == 200)
        #expect(report.warnings.joined().contains("the rest went unused"))
    }

    @Test func aDamagedMessageIsRefusedOrAnswered() throws {
        let feeds = try TestDatabase(.realtime)
        var random = SeededGenerator(seed: 6)
        var answered = 0
        for _ in 0..<3000 {
            var bytes = Self.sample.bytes
            for _ in 0..<2 { bytes[.random(in: bytes.indices, using: &random)] = .random(in: 0...255, using: &random) }
            guard let message = try? RealtimeMessage(bytes: bytes) else { continue }
            try message.content.decodeEveryPart()
            let query = DepartureQuery(stops: ["A", "BS", "F"], at: .unixTime(may11(7)))
            _ = try feeds.database.departures(query, realtime: [message])
            _ = try feeds.database.trip(TripQuery(id: "T"), realtime: [message])
            _ = try feeds.database.vehicles(realtime: [message])
            answered += 1
        }
        #expect((100..<3000).contains(answered))
    }

    @Test func extremeNumbersAreAnswered() throws {
        let feeds = try TestDatabase(.realtime)
        for number in [Int.min, -1, Int(Int32.min), Int(Int32.max), 1, 253_402_300_799, Int.max] {
            let event = Proto.event(delay: number, time: number, scheduled: number)
            let stops = (Proto.stop("A", sequence: number, departure: event), Proto.stop("C", arrival: event))
            let entities: [Proto] = [
                .update(.trip("T"), stops.0, delay: number), .update(.trip("x", kind: .new), stops.0, stops.1),
                .update(.trip("often", start: "99999:00:00"), delay: number),
                .alert("a", about: .informed(stop: "A"), periods: [(number, number)]),
            ]
            let message = try Proto.snapshot(at: number, entities).decoded()
            #expect(try feeds.database.trip(TripQuery(id: "T"), realtime: [message]).rows.count == 5)
            #expect(try feeds.database.departures(DepartureQuery(stop: "A"), realtime: [message]).rows.count > 0)
        }
    }

    @Test func fromAFileAndFromAURL() async throws {
        let folder = try TemporaryFolder()
        let path = try folder.write("trips.pb", Self.sample.bytes)
        #expect(try RealtimeMessage(contentsOfFile: path).timestamp == may11(8))
        #expect(throws: TransitError.self) { try RealtimeMessage(contentsOfFile: folder["absent.pb"]) }
        let server = try TestServer(.init(body: Self.sample.bytes))
        let fetched = try await RealtimeMessage(
            url: server.url("/trips"), download: DownloadOptions(headers: ["Key": "k"]))
        #expect(fetched.timestamp == may11(8))
        #expect(server.requests.map { $0.headers["key"] } == ["k"])
    }
}
