import Foundation
import TestSupport
import Testing
import TransitModel
import TransitQuery

struct TimeZoneTests {
    private func zone(_ name: String) throws -> TimeZoneRules {
        try #require(ZoneDatabase.zone(named: name))
    }

    /// `date` asks libc in a process of its own, since `TZ` is process-wide. Years past 2037 use the footer's rule.
    @Test(arguments: [
        "Europe/Berlin", "America/New_York", "Australia/Lord_Howe", "Europe/Dublin", "Asia/Kolkata", "America/Nuuk",
        "Africa/Casablanca", "America/Santiago", "Asia/Jerusalem", "Pacific/Apia", "UTC",
    ])
    func agreesWithLibc(name: String) throws {
        let zone = try zone(name)
        // Each change of offset, to the second, and a day in every month besides.
        var instants: [Int] = []
        for day in [0..<730, 14_600..<15_700, 20_000..<20_800, 24_500..<26_000, 47_000..<47_800].joined() {
            let seconds = day * 86_400..<(day + 1) * 86_400
            let change = seconds.partitionPoint { zone.offset(at: $0) != zone.offset(at: seconds.lowerBound - 1) }
            if change < seconds.upperBound || day % 30 == 0 { instants += [change - 1, change] }
        }
        let (process, input, output) = (Process(), Pipe(), Pipe())
        process.executableURL = URL(fileURLWithPath: "/bin/date")
        process.arguments = ["--file=-", "+%FT%T%:z"]
        process.environment = ["TZ": name]
        (process.standardInput, process.standardOutput) = (input, output)
        try process.run()
        try input.fileHandleForWriting.write(contentsOf: Data(instants.map { "@\($0)\n" }.joined().utf8))
        try input.fileHandleForWriting.close()
        let expected = String(decoding: try output.fileHandleForReading.readToEnd() ?? Data(), as: UTF8.self)
        #expect(instants.map { "\(Timestamp(unixTime: $0, in: zone))\n" }.joined() == expected)
    }

    @Test(arguments: [
        ("Europe/Berlin", "2021-03-28 02:30", "2021-03-28T03:30:00+02:00"),
        ("Europe/Berlin", "2021-10-31 02:30", "2021-10-31T02:30:00+02:00"),
        ("Europe/Berlin", "2021-10-31 03:00", "2021-10-31T03:00:00+01:00"),
        ("America/New_York", "2050-03-13 02:00", "2050-03-13T03:00:00-04:00"),
        ("Australia/Lord_Howe", "2021-10-03 02:15", "2021-10-03T02:45:00+11:00"),
        ("America/Sao_Paulo", "2018-11-04", "2018-11-04T01:00:00-02:00"),
        ("Pacific/Apia", "2011-12-30 12:00", "2011-12-31T12:00:00+14:00"),
    ])
    func aSkippedTimeMovesForwardAndARepeatedOneMeansTheFirst(name: String, text: String, expected: String) throws {
        let zone = try zone(name)
        #expect(
            Timestamp(unixTime: try Moment(parsing: text).unixTime(now: 0, in: zone), in: zone).description == expected)
    }

    @Test(arguments: [
        "", "Mars/Olympus", "Europe", "localtime", "posixrules", "right/UTC", "../zoneinfo/UTC", "/etc/localtime",
        "zone.tab", "leapseconds", "Europe/Berlin\0",
    ])
    func isNotAZone(name: String) {
        #expect(ZoneDatabase.zone(named: name) == nil)
    }

    @Test func aNameWithoutAFileFollowsItsLink() throws {
        let folder = try TemporaryFolder()
        try folder.write(
            "Asia/Kolkata", Array(Data(contentsOf: URL(fileURLWithPath: "/usr/share/zoneinfo/Asia/Kolkata"))))
        let links = ["Asia/Kolkata Asia/Calcutta", "Asia/Calcutta India", "Loop Loop", "Asia/../Asia/Kolkata Dots"]
        try folder.write("tzdata.zi", links.map { "L \($0)\n" }.joined().utf8)
        let offsets = ["Asia/Calcutta", "India", "Loop", "Dots", "Calcutta"].map {
            ZoneDatabase.read($0, in: folder.path)?.offset(at: 1_800_000_000)
        }
        #expect(offsets == [19_800, 19_800, nil, nil, nil])
    }

    @Test func aDamagedFileIsRefusedOrHarmless() throws {
        let bytes = Array(try Data(contentsOf: URL(fileURLWithPath: "/usr/share/zoneinfo/Australia/Lord_Howe")))
        for length in stride(from: 0, to: bytes.count, by: 7) {
            #expect(TimeZoneRules(tzif: Array(bytes.prefix(length))) == nil)
        }
        for index in Array(stride(from: 0, to: bytes.count, by: 5)) + bytes.indices.suffix(40) {
            var damaged = bytes
            damaged[index] = index % 2 == 0 ? 0xFF : UInt8(ascii: "9")
            guard let zone = TimeZoneRules(tzif: damaged) else { continue }
            #expect([.min, 0, 4_000_000_000, .max].allSatisfy { abs(zone.offset(at: $0)) < 1001 * 3600 })
        }
    }
}
