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

    @Test func aComparisonIsDrawnByItsChange() throws {
        let shell = try Shell(fixture: "demo")
        try shell.folder.write("cut.json", #"[{"remove": {"route": "F9"}}]"#.utf8)
        let svg = try shell.transit("stats", "--scenario", "cut.json", "--compare", "--format", "svg").expectSuccess()
            .output
        #expect(try values("stroke", of: "path", in: svg) == ["#d5d6d6", "#d5d6d6", "#e07b1a"])
        #expect(svg.contains(">Change in trips<") && legend(of: svg).first == "no change")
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
        let data = try #require(page.firstMatch(of: /(?s)id="rows">(.*?)<\/script>/)).1
        #expect((try JSONSerialization.jsonObject(with: Data(data.utf8)) as? [[Any]])?.count == 11)
        #expect(page.matches(of: /<circle [^>]*data-row/).count == 11)
        #expect(page.matches(of: /https?:[^"]*/).map(\.0) == ["http://www.w3.org/2000/svg"])
    }

    @Test func noRowsGiveAPictureThatSaysSo() throws {
        #expect(try svg(selecting: "SELECT * FROM stops WHERE 0").contains("Nothing to draw"))
    }
}
