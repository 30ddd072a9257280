import TestSupport
import Testing
import TransitKit

struct AreaFileTests {
    private static let square = "[[[13.3,52.4,0],[13.5,52.4,0],[13.5,52.6,0],[13.3,52.6,0],[13.3,52.4,0]]]"
    private static let polygon = #"{"type":"Polygon","coordinates":\#(square)}"#

    private static func collection(_ properties: [String], geometry: String = polygon) -> String {
        let features = properties.map { #"{"type":"Feature","properties":{\#($0)},"geometry":\#(geometry)}"# }
        return #"{"type":"FeatureCollection","features":[\#(features.joined(separator: ","))]}"#
    }

    @Test(arguments: [
        ([#""code":"2A","nom":"Alata""#, #""code":"2B","nom":"Borgo""#], ["Alata", "Borgo"]),
        ([#""NAME_1":"Kent","NAME_2":"Deal""#, #""NAME_1":"Kent","NAME_2":"Dover""#], ["Deal", "Dover"]),
        ([#""fid":1,"AGS":"DE1","GEN":"Ulm""#, #""fid":2,"AGS":"DE2","GEN":"Hof""#], ["Ulm", "Hof"]),
        ([#""ward":7"#, #""ward":9"#], ["7", "9"]),
        ([##""fill":"#555555","fill-opacity":0.5"##], ["Area 1"]),
        ([#""name":"Docks""#, ""], ["Docks", "Area 2"]),
    ])
    func featuresAreNamedByTheirLikeliestProperty(properties: [String], names: [String]) throws {
        #expect(try NamedArea.all(inGeoJSON: Self.collection(properties)).map(\.name) == names)
    }

    @Test func polygonsAreFoundInEveryForm() throws {
        let point = #"{"type":"Point","coordinates":[13,52]}"#
        let multiple = #"{"type":"MultiPolygon","coordinates":[\#(Self.square),\#(Self.square)]}"#
        let mixed = #"{"type":"GeometryCollection","geometries":[\#(point),\#(multiple)]}"#
        #expect(try NamedArea.all(inGeoJSON: Self.polygon) == [NamedArea("Area 1", .ring(south: 52.4, north: 52.6))])
        let named = try NamedArea.all(
            inGeoJSON: Self.collection([#""name":"a","x":"b""#], geometry: mixed), nameProperty: "x")
        #expect(named.map { "\($0.name) \($0.polygons.count)" } == ["b 2"])
    }

    @Test(arguments: [
        (#"{"type":"Polygon","coordinates":[[[530000,180000],[531000,180000],[531000,181000]]]}"#, "projected"),
        (#"{"type":"Polygon","coordinates":[[[34,-118],[35,-118],[35,-117]]]}"#, "longitude first"),
        (#"{"type":"Polygon","coordinates":[[13,52],[14,52],[14,53]]}"#, "faulty polygon"),
        (#"{"type":"LineString","coordinates":[[13,52],[14,52]]}"#, "no polygon"),
        (#"{"type":"Topology","arcs":[]}"#, "not GeoJSON"), ("<kml>", "not GeoJSON"),
    ])
    func aFaultIsNamed(text: String, words: String) {
        #expect(
            #expect(throws: TransitError.self) { try NamedArea.all(inGeoJSON: text) }?.description.contains(words)
                == true)
    }

    @Test func aCutKeepsTheTripsThatCallInsideAndNotInAHole() throws {
        let feeds = try TestDatabase(.twoAgencies)
        let hole: [Coordinate] = .ring(south: 52.45, north: 52.65, west: 13.35, east: 13.45)
        var filter = FeedFilter()
        filter.areas = [NamedArea("Ring", .ring(south: 52.3, north: 52.68), hole)]
        #expect(try feeds.cut(filter).list("trip_id", of: "trips") == "b1")
        filter.box = BoundingBox(south: 52.55, west: 13, north: 53, east: 14)
        #expect(
            #expect(throws: TransitError.self) { try feeds.cut(filter) }?.message
                == "no trip calls in the box and in the area")
    }

    @Test func anImportRemembersItsPolygons() throws {
        var filter = FeedFilter()
        filter.areas = [NamedArea("", .ring(south: 52.3, north: 52.45), .ring(south: 52.31, north: 52.32 + 1e-9))]
        #expect(FeedFilter(storedText: filter.storedText) == filter)
        let feeds = try TestDatabase()
        try feeds.add(.twoAgencies) { $0.filter = filter }
        #expect(try feeds.list("trip_id", of: "trips") == "b1")
    }
}
