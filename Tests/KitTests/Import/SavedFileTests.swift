import TestSupport
import Testing
import TransitKit

/// Files as spreadsheets and other programs save them.
struct SavedFileTests {
    let test: TestDatabase

    init() throws {
        test = try TestDatabase()
    }

    @Test func aCutOffCharacterLeavesTheOtherCellsAlone() throws {
        var feed = TestFeed(["stops.txt": "stop_id,stop_name,stop_desc\nA,Alder,\nB,Birch,\nC,Süd,Gleis "])
        feed.files["stops.txt", default: []].append(0xC3)
        let notice = try test.add(feed) { $0.encoding = "utf-8" }.notices.first { $0.code == "not_utf8" }
        #expect(notice?.examples.map(\.field) == ["stop_desc"])
        #expect(try test.rows("SELECT stop_name, stop_desc FROM stops WHERE stop_id = 'C'") == ["Süd|Gleis \u{FFFD}"])
    }

    @Test func aNamedEncodingLeavesAFileWithAByteOrderMarkAlone() throws {
        var feed = TestFeed(["routes.txt": "\u{FEFF}route_id,route_long_name,route_type\nR,Sørlia,3\n"])
        feed.files["stops.txt", default: []] += Array("D,S".utf8) + [0xF8] + Array("r,1,1\n".utf8)
        try test.add(feed) { $0.encoding = "windows-1252" }
        #expect(try test.rows("SELECT stop_name FROM stops WHERE stop_id = 'D'") == ["Sør"])
        #expect(try test.rows("SELECT route_long_name FROM routes") == ["Sørlia"])
    }

    @Test func zonesNeedAnEncodingTooButProseDoesNot() throws {
        var feed = TestFeed()
        feed.files["readme.txt"] = [0xA9] + Array(" The publisher keeps all of the rights to this feed.\n".utf8)
        #expect(try test.add(feed).briefNotices == ["file_passed_over readme.txt 1 0"])
        feed.files["locations.geojson"] = Array("{\n\"name\": \"".utf8) + [0xF8] + Array("\"}".utf8)
        try test.expectRefusal("locations.geojson line 2") { try test.add(feed) }
        #expect(try test.add(feed) { $0.encoding = "utf-8" }.briefNotices.contains("not_utf8 locations.geojson 1 2"))
    }

    @Test func aSpreadsheetsValuesAreRead() throws {
        let summary = try test.add(
            TestFeed([
                "calendar.txt": TestFeed.calendar("daily,TRUE,TRUE,TRUE,TRUE,TRUE,FALSE,FALSE,46023,46387"),
                "stop_times.txt": TestFeed.stopTimes(
                    "T,,11:40:00\u{202F}PM,A,1", "T,,0.993056,B,2", "T,,1900-01-01 00:10:00,C,3"),
            ]))
        #expect(summary.briefNotices == ["time_with_date stop_times.txt 1 4"])
        #expect(try test.rows("SELECT friday, sunday, start_date, end_date FROM calendar") == ["1|0|20260101|20261231"])
        #expect(try test.rows("SELECT departure_time FROM stop_times") == ["23:40:00", "23:50:00", "24:10:00"])
    }

    @Test func fullWidthDigitsAreNumbers() throws {
        let summary = try test.add(
            TestFeed([
                "stops.txt": "stop_id,stop_lat,stop_lon\nA,５２．５,－１\n",
                "stop_times.txt": TestFeed.stopTimes("T,８：１０,８：１０,A,１"),
                "fare_attributes.txt": "fare_id,price\n１,２１０\n",
            ]))
        #expect(summary.notices.isEmpty)
        #expect(try test.rows("SELECT stop_lat, stop_lon FROM stops") == ["52.5|-1.0"])
        #expect(try test.rows("SELECT departure_time, stop_sequence FROM stop_times") == ["08:10:00|1"])
        #expect(try test.rows("SELECT fare_id, price FROM fare_attributes") == ["１|210.0"])
    }

    @Test func zonesThatAreNotJSONGetANotice() throws {
        let summary = try test.add(TestFeed(["locations.geojson": #"{"features": [],}"#]))
        #expect(summary.briefNotices == ["invalid_json locations.geojson 1 0"])
    }

    @Test func aColourThatIsNotSixHexDigitsIsKeptWithANotice() throws {
        let routes = "route_id,route_type,route_color,route_text_color\nR,3,00a0E0,\nS,3,8000,#FFFFF\n"
        #expect(try test.add(TestFeed(["routes.txt": routes])).briefNotices == ["invalid_color routes.txt 2 3"])
        #expect(try test.rows("SELECT route_color FROM routes") == ["00a0E0", "8000"])
    }

    @Test func utf16WithoutAMarkHasToBeNamed() throws {
        var feed = TestFeed().adding("D,Липа,52.5,13.4", to: "stops.txt")
        for name in feed.files.keys {
            feed.files[name] = feed.text(name).utf16.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] }
        }
        try test.expectRefusal("NUL bytes", "UTF-16LE") { try test.add(feed) }
        try test.add(feed) { $0.encoding = "UTF-16LE" }
        #expect(try test.rows("SELECT stop_name FROM stops WHERE stop_id = 'D'") == ["Липа"])
    }
}
