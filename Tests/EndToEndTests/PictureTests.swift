import Foundation
import TestSupport
import Testing

@Suite struct PictureTests {
    /// The values of an attribute, in each element of a kind that stands for a row, or in the group around it.
    private func values(_ attribute: String, of element: String, in svg: String) throws -> [String] {
        let pattern = try Regex<(Substring, Substring)>(" \(attribute)=\"([^\"]*)\"")
        var group: Substring = ""
        return svg.split(separator: "\n").compactMap { line in
            if line.contains("<g ") { group = line }
            guard line.hasPrefix("<\(element) "), line.contains("<title>") else { return nil }
            return (line + group).firstMatch(of: pattern).map { String($0.1) }
        }
    }

    private func legend(of svg: String) -> [String] {
        svg.matches(of: /<text x="22"[^>]*>([^<]*)</).map { String($0.1) }
    }

    private func comparison(_ edits: String, _ options: String...) throws -> String {
        let shell = try Shell(fixture: "demo")
        try shell.folder.write("edits.json", edits.utf8)
        return try shell.transit(["stats", "--scenario", "edits.json", "--compare", "--format", "svg"] + options)
            .expectSuccess().output
    }

    /// A page's columns, unpacked as its script does.
    private func columns(of page: String) throws -> [String: [String]] {
        let start = try #require(page.range(of: #"id="rows">"#)).upperBound
        let end = try #require(page.range(of: "</script>", range: start..<page.endIndex)).lowerBound
        let table = try #require(JSONSerialization.jsonObject(with: Data(page[start..<end].utf8)) as? [String: Any])
        let count = try #require(table["count"] as? Int)
        var columns: [String: [String]] = [:]
        for column in try #require(table["columns"] as? [[String: Any]]) {
            let values: [Any] = try #require(column["values"] as? [Any])
            let codes: String = try #require(column["codes"] as? String)
            let digits = codes.utf8.map { Int($0) - 63 }
            let width = digits.count / count
            let name: String = try #require(column["name"] as? String)
            columns[name] = (0..<count).map { row in
                let code = digits[row * width..<(row + 1) * width].reversed().reduce(0) { $0 * 64 + $1 }
                return "\(values[width == 0 ? row % values.count : code])"
            }
        }
        return columns
    }

    private func svg(selecting rows: String) throws -> String {
        try Shell(fixture: "demo").transit("sql", rows, "--format", "svg").expectSuccess().output
    }

    @Test func routesHaveTheirColoursALegendAndATitle() throws {
        let svg = try Shell(fixture: "demo").transit("routes", "--with-stops", "--format", "svg", "--title", "Our town")
            .expectSuccess().output
        #expect(Set(try values("stroke", of: "path", in: svg)) == ["#2e8b57", "#b03060", "#1e90ff"])
        #expect(legend(of: svg).sorted() == ["F9", "M5", "U1"])
        #expect(svg.contains(">Our town</text>") && svg.contains(">Reiherinsel</text>"))
    }

    @Test func northIsUpAndTheScaleIsTrue() throws {
        // 0.09° of latitude is 10.007 km.
        let svg = try svg(
            selecting: "SELECT 'south' AS label, 60 AS lat, 10 AS lon UNION ALL SELECT 'north', 60.09, 10")
        let heights = try values("cy", of: "circle", in: svg).compactMap(Double.init)
        let scale = try #require(svg.firstMatch(of: /V0H([\d.]+)V-7.*>(\d+) km</))
        let pixelsPerKilometer = try #require(Double(scale.1)) / #require(Double(scale.2))
        #expect(abs((heights[0] - heights[1]) / pixelsPerKilometer - 10.007) < 0.01)
    }

    @Test func aMapCrossesTheDateLineAndLeavesOutUnknownPositions() throws {
        let svg = try svg(
            selecting: """
                SELECT 'west' AS label, -17 AS lat, 179.9 AS lon UNION ALL SELECT 'east', -17, -179.9
                UNION ALL SELECT 'zero', 0, 0 UNION ALL SELECT 'none', NULL, NULL UNION ALL SELECT 'far', 1e300, 5
                """)
        #expect(try values("cx", of: "circle", in: svg) == ["48", "952"])
        #expect(svg.contains("Not drawn, for lack of a position: 3 rows"))
    }

    @Test func valuesFallIntoRoundClassesAndSetSizes() throws {
        let svg = try svg(
            selecting: """
                WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 60)
                SELECT i AS label, 50 AS lat, i AS lon, nullif(i, 7) AS value, i * i AS size FROM n
                """)
        #expect(
            legend(of: svg).prefix(8) == [
                "up to 12", "12 to 20", "20 to 30", "30 to 40", "40 to 50", "over 50", "no value", "3,500",
            ])
        #expect(try values("r", of: "circle", in: svg).contains("14"))
    }

    @Test func reachIsDarkestWhereItIsSoonest() throws {
        let svg = try Shell(fixture: "demo").transit(
            "reach", "--from", "west", "--within", "1h", "--at", "2026-05-11 08:00", "--format", "svg"
        ).expectSuccess().output
        #expect(svg.contains(/fill="#221a5e"[^g]*<title>U Westhafen/))
        #expect(svg.contains(/fill="#f2c94c"[^g]*<title>Reiherinsel/))
    }

    @Test func anIsochroneShowsItsOriginItsTimeItsLinesAndWhereItHadNoStreets() throws {
        let shell = try Shell(fixture: "demo")
        func map(_ bands: String) throws -> String {
            try shell.transit("reach", "west", "--bands", bands, "--at", "2026-05-11 08:00", "--format", "svg")
                .expectSuccess().output
        }
        let near = try map("10m")
        #expect(near.contains(">Travel time from U Westhafen<") && near.contains("Mon 2026-05-11 at 08:00"))
        #expect(try values("stroke", of: "path", in: near).count == 1 && near.contains(">U1</text>"))
        #expect(near.contains("No streets here") && !near.contains("url(#hatch)"))
        try shell.transit("import-streets", Repository.fixture("streets/demo.osm.pbf")).expectSuccess()
        #expect(try !map("10m").contains("No streets here"))
        // The island has none.
        #expect(try map("10m,90m").contains("url(#hatch)"))
    }

    @Test func aLossIsAsDarkAsAGainAndFillsItsCell() throws {
        let svg = try svg(
            selecting: """
                WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 24)
                SELECT 1 + i / 5 / 100.0 AS lat, 1 + i % 5 / 100.0 AS lon, (i - 12) * 10 AS value FROM n
                """)
        #expect(
            legend(of: svg) == [
                "over +100", "+60 to +100", "0 to +60", "no change", "0 to −60", "−60 to −100", "below −100",
            ])
        let fills = svg.matches(of: /<path fill="(#\w+)" stroke/).map(\.1)
        #expect(fills.count == 7 && fills.contains("#472585") && fills.contains("#993f05") && !svg.contains("<circle"))
    }

    @Test func aComparisonIsFramedOnWhatChangesAndNamesOnlyThat() throws {
        let svg = try comparison(#"[{"remove": {"route": "F9"}}]"#)
        #expect(try values("stroke", of: "path", in: svg) == ["#e07b1a"])
        #expect(svg.contains(">Change in trips<") && legend(of: svg).first == "no change")
        #expect(svg.contains(">F9</text>") && !svg.contains(">U1</text>"))
    }

    @Test func aSmallChangeInALargeNetworkFillsTheMap() throws {
        let shell = try Shell(
            TestFeed([
                "stops.txt": "stop_id,stop_name,stop_lat,stop_lon\nA,a,50,8\nB,b,50.01,8\nC,c,53,8\n",
                "trips.txt": "route_id,service_id,trip_id\nR,daily,near\nR,daily,far\n",
                "stop_times.txt": TestFeed.stopTimes(
                    "near,08:00:00,08:00:00,A,1", "near,08:10:00,08:10:00,B,2", "far,09:00:00,09:00:00,B,1",
                    "far,13:00:00,13:00:00,C,2"),
            ]))
        try shell.folder.write("edits.json", #"[{"remove": {"mode": "bus", "between": "07:00-08:30"}}]"#.utf8)
        let svg = try shell.transit(
            "stats", "--by", "segment", "--scenario", "edits.json", "--compare", "--format", "svg"
        ).expectSuccess().output
        #expect(svg.contains(">500 m<") && svg.contains("Framed on what changes"))
    }

    @Test func lessTimeIsAGainAndALongerHeadwayALoss() throws {
        let (gains, losses): (Set, Set) = (["#b3a8d9", "#7d68b5", "#472585"], ["#f9be74", "#e07b1a", "#993f05"])
        let faster = try comparison(#"[{"speed": {"route": "U1", "factor": 2}}]"#, "--by", "segment")
        let quick = Set(try values("stroke", of: "path", in: faster))
        #expect(faster.contains(">Change in travel time (s)<") && legend(of: faster)[0].contains("−"))
        #expect(!quick.isEmpty && quick.isSubset(of: gains))
        let rarer = try comparison(
            #"[{"headway": {"route": "U1", "every": "30m"}}]"#, "--by", "segment", "--fields",
            "median_headway_seconds_change")
        let rare = Set(try values("stroke", of: "path", in: rarer))
        #expect(rarer.contains(">Change in median headway<") && legend(of: rarer).contains("0 to +20"))
        #expect(!rare.isEmpty && rare.isSubset(of: losses))
    }

    @Test func aMapOfWinnersAndLosersHasItsWholeCaptionAndItsCaveat() throws {
        let shell = try Shell(fixture: "demo")
        try shell.transit("import-streets", Repository.fixture("streets/demo.osm.pbf")).expectSuccess()
        try shell.folder.write("edits.json", #"[{"remove": {"route": "F9"}}]"#.utf8)
        try shell.folder.write("p.csv", "id,lat,lon,people\na,52.498,13.391,10\nb,52.6,13.437,20\n".utf8)
        let svg = try shell.script(
            """
            transit matrix --from p.csv --at '2026-05-11 07:00' --window 5m --opportunities people \
            --scenario edits.json --compare --weight people --format svg
            """
        ).expectSuccess().output
        #expect(svg.contains(/>By people, the mean[^<]* lose\.</) && svg.contains("straight walks: 1 point"))
    }

    @Test func journeysThatShareAWayAllShowWithTheirWalksDashed() throws {
        let svg = try Shell(fixture: "demo").transit(
            "plan", "westhafen", "reiherinsel", "--at", "2026-05-11 08:00", "--next", "2", "--format", "svg"
        ).expectSuccess().output
        #expect(svg.contains(">From U Westhafen to Reiherinsel<") && legend(of: svg).last == "On foot")
        #expect(svg.contains(/(?s)"#1f5fa8" stroke-width="6">.*"#d9541e" stroke-width="3">.*stroke-dasharray/))
    }

    @Test(arguments: [(300.0, 1), (900, 2)])
    func anIsochroneIsDrawnWithoutItsSmallHoles(side: Double, ringCount: Int) throws {
        let shell = try Shell(TestFeed())
        var streets = TestStreets()
        streets.add(.line((0, 0), (side, 0), (side, side), (0, side), (0, 0)))
        try shell.folder.write("block.osm.pbf", streets.blocks.joined())
        try shell.transit("import-streets", "block.osm.pbf").expectSuccess()
        let svg = try shell.transit(
            "reach", "A", "--bands", "1h", "--mode", "walk", "--max-walk", "2km", "--at", "2021-06-01 12:00",
            "--format", "svg"
        ).expectSuccess().output
        #expect(svg.matches(of: /\dz/).count == ringCount)
    }

    @Test func aNameCoversNoPoint() throws {
        // The largest point has others all over the room to its right.
        let svg = try svg(
            selecting: """
                WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 399)
                SELECT NULL AS label, 0.9 + i / 20 / 100.0 AS lat, 1.01 + i % 20 / 100.0 AS lon FROM n
                UNION ALL SELECT 'Named', 1, 1 UNION ALL SELECT NULL, 1.5, 0.5
                """)
        #expect(svg.contains(/text-anchor="end">Named/))
    }

    @Test func theNetworkLiesBehindAMapUntilThereAreStreets() throws {
        let shell = try Shell(fixture: "demo")
        func layers() throws -> (names: [Substring], isCredited: Bool) {
            let svg = try shell.transit("stops", "--format", "svg").expectSuccess().output
            return (svg.matches(of: /<path class="(\w+)"/).map(\.1), svg.contains("OpenStreetMap"))
        }
        #expect(try layers() == (["network"], false))
        try shell.transit("import-streets", Repository.fixture("streets/demo.osm.pbf")).expectSuccess()
        #expect(try layers() == (["green", "water", "street", "road"], true))
    }

    @Test(arguments: ["svg", "html"])
    func aFeedsTextStaysText(format: String) throws {
        let name = "</script><b onx='1'>&\u{1B}"
        let shell = try Shell(
            TestFeed([
                "stops.txt": "stop_id,stop_name,stop_lat,stop_lon\nA,\(name),1,1\nB,b,1.1,1\nC,c,1.2,1\n",
                "routes.txt": "route_id,route_short_name,route_type,route_color\nR,\(name),3,'><b o\n",
            ]))
        let text = try shell.transit("routes", "--with-stops", "--format", format, "--title", name).expectSuccess()
            .output
        #expect(!text.contains("<b ") && !text.contains("\u{1B}"))
        #expect(text.contains("&#60;/script&#62;&#60;b onx=&#39;1&#39;&#62;&#38;"))
    }

    @Test func aPageHoldsEveryRowAndLoadsNothing() throws {
        let page = try Shell(fixture: "demo").transit("stops", "--format", "html").expectSuccess().output
        let columns = try columns(of: page)
        #expect(
            columns["stop_name"]?[4] == "Reiherinsel" && columns["feed"] == Array(repeating: "default", count: 11))
        #expect(page.matches(of: /<circle [^>]*data-row/).count == 11)
        #expect(page.matches(of: /https?:[^"]*/).map(\.0) == ["http://www.w3.org/2000/svg"])
    }

    @Test func aLargePageDropsItsLargestColumnUnlessTheyWereChosen() throws {
        let shell = try Shell(fixture: "demo")
        let rows = """
            WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 4999)
            SELECT 1 + i / 100.0 AS lat, 1 AS lon, i % 4500 AS code, printf('%0300d', i) AS stop_name,
                printf('%0290d', i) AS wide, printf('%0900d', i % 70) AS repeated FROM n
            """
        let page = try shell.transit("sql", rows, "--format", "html").expectSuccess().output
        let kept = try columns(of: page)
        #expect(page.utf8.count < 3_000_000 && page.contains("leaves out wide."))
        #expect(kept.keys.sorted() == ["code", "lat", "lon", "repeated", "stop_name"])
        #expect(kept["code"] == (0..<5000).map { "\($0 % 4500)" })
        let chosen = try shell.transit("sql", rows, "--format", "html", "--fields", "stop_name,wide").expectSuccess()
        #expect(try columns(of: chosen.output).keys.sorted() == ["stop_name", "wide"])
    }

    @Test func noRowsGiveAPictureThatSaysSo() throws {
        #expect(try svg(selecting: "SELECT * FROM stops WHERE 0").contains("Nothing to draw"))
    }
}
