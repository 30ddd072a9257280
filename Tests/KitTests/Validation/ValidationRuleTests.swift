import Foundation
import TestSupport
import Testing
import TransitKit

@testable import TransitValidation

struct ValidationRuleTests {
    @Test(arguments: try RuleCase.all())
    func aFeedHasJustItsFindings(rule: RuleCase) throws {
        let report = try rule.feed.validated()
        #expect(report.counts == rule.counts)
        for finding in report.findings { #expect(finding.examples.count == min(5, finding.count), "\(finding.code)") }
    }

    @Test func everyCodeIsTestedAndDocumented() throws {
        let codes = Set(Code.all.map(\.name))
        // No case can show these, which are tested below.
        let others = ["csv_parsing_failed", "too_many_rows", "missing_recommended_file"]
        let tested = try RuleCase.all().flatMap(\.counts.keys) + others
        #expect(codes.subtracting(tested) == [])
        let page = try String(contentsOfFile: "\(Repository.root)/docs/validation.md", encoding: .utf8)
        #expect(codes.union(Code.unchecked).filter { !page.contains("`\($0)`") } == [])
    }

    @Test func everyFieldThatRulesNameIsOneOfGTFS() {
        let names = Set(GTFSFile.all.flatMap(\.fields).map(\.name))
        #expect(FieldName.allCases.map(\.name).filter { !names.contains($0) } == [])
        #expect(FieldName.allCases.map(\.ordinal) == Array(FieldName.allCases.indices))
    }

    @Test func shapesAreRecommendedUnlessServiceIsOnDemand() throws {
        func missing(_ changes: [String: String?]) throws -> [String?] {
            try TestFeed(changes).validated(with: ValidationOptions())["missing_recommended_file"]?.examples.map(\.file)
                ?? []
        }
        let header = "shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence\n"
        #expect(try missing([:]) == ["feed_info.txt", "shapes.txt"])
        #expect(try missing(["shapes.txt": header]) == ["feed_info.txt", "shapes.txt"])
        #expect(try missing(["shapes.txt": header + "S,52.5,13.4,1\n"]) == ["feed_info.txt"])
        #expect(try missing(["stop_times.txt": "trip_id,location_id,stop_sequence\nT,zone,1\n"]) == ["feed_info.txt"])
    }

    /// The shape goes 30 times round a triangle. A trip of 31 laps is one that it cannot hold.
    @Test(arguments: [(30, nil), (31, 1)] as [(Int, Int?)])
    func aTripThatLapsItsShapeKeepsItsOrder(laps: Int, outOfOrder: Int?) throws {
        let corners = [("A", "52.5,13.4"), ("B", "52.51,13.4"), ("C", "52.5,13.42")]
        let points = (0..<90).map { "S,\(corners[$0 % 3].1),\($0)\n" }
        let calls = (0..<3 * laps).map { "T,\($0):00:00,\($0):00:00,\(corners[$0 % 3].0),\($0)\n" }
        let report = try TestFeed([
            "stops.txt": "stop_id,stop_lat,stop_lon\n" + corners.map { "\($0),\($1)\n" }.joined(),
            "trips.txt": "route_id,service_id,trip_id,shape_id\nR,daily,T,S\n",
            "stop_times.txt": TestFeed.stopTimes() + calls.joined(),
            "shapes.txt": "shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence\n" + points.joined(),
        ]).validated()
        #expect(report.counts["stops_match_shape_out_of_order"] == outOfOrder)
        let finding = try #require(report["stop_has_too_many_matches_for_shape"])
        #expect(finding.count == 3 * laps)
        #expect(finding.examples[0].context.contains(Fact(name: "matchCount", value: .integer(30))))
    }

    @Test func aQuoteThatNeverClosesEndsItsFile() throws {
        let rows = "D,\"Dale,52.5,13.4\n" + String(repeating: "E,Elm,52.5,13.4\n", count: 300)
        let report = try TestFeed.sound.appending(rows, to: "stops.txt").validated()
        #expect(report.counts == ["csv_parsing_failed": 1])
        #expect(report.findings.first?.examples.first?.line == 5)
    }

    @Test func tooManyRowsEndTheirFile() throws {
        var options = ValidationOptions.may11
        options.lastLine = 4
        let feed = TestFeed.sound.appending("D,Dale,52.5,13.4\nE,,52.5,13.4\n", to: "stops.txt")
        #expect(try feed.validated(with: options).counts == ["too_many_rows": 1])
    }

    @Test func bytesThatAreNotUTF8AreReported() throws {
        var feed = TestFeed.sound
        feed.files["stops.txt"]? += Array("D,M".utf8) + [0xFC] + Array("hle,52.5,13.4\n".utf8)
        #expect(try feed.validated()["invalid_character"]?.examples.map(\.value) == ["M\u{FFFD}hle"])
    }

    @Test func aCalendarWithoutEndIsNotWalked() throws {
        let services = (0..<300).map { "s\($0),1,0,0,0,0,0,0,20260101,99991231\n" }.joined()
        let report = try TestFeed.sound.appending(services, to: "calendar.txt").validated()
        #expect(report.counts == ["service_extends_far_in_the_future": 300])
    }
}
