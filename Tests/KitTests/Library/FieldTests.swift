import Foundation
import Testing
import TransitKit

struct FieldTests {
    private func json(_ value: some Encodable) throws -> String {
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        return String(decoding: try encoder.encode(value), as: UTF8.self)
    }

    private func text(of kind: DatumKind) -> String {
        switch kind {
        case .nullable(let wrapped): "\(text(of: wrapped))?"
        case .list(let item): "[\(text(of: item))]"
        case .dictionary(let value): "{\(text(of: value))}"
        case .object(let members): "{\(members.map { "\($0.key): \(text(of: $0.kind))" }.joined(separator: ", "))}"
        default: "\(kind)"
        }
    }

    @Test func aFieldKnowsItsKindWithNoRow() {
        #expect(
            Feed.fields.all.map { text(of: $0.kind) } == [
                "text", "text?", "time?", "integer?", "text?", "[text]", "text", "date?", "date?", "bool", "{integer}",
                "integer", "{south: real, west: real, north: real, east: real}?",
            ])
        #expect(RouteChange.fields.only("mode", "old_mode").all.map { text(of: $0.kind) } == ["text", "text?"])
    }

    @Test func anExtraIsEncodedOnlyWhereItIsSet() throws {
        var stop = Stop(feed: "city", id: "west", name: "U Westhafen")
        #expect(try !json(stop).contains("distance_m"))
        stop.distance = 120
        #expect(
            try json(stop) == """
                {"distance_m":120,"feed":"city","location_type":0,"parent_station":null,"platform_code":null,\
                "stop_code":null,"stop_desc":null,"stop_id":"west","stop_lat":null,"stop_lon":null,"stop_name":"U Westhafen"}
                """)
    }

    @Test func anAnswerIsEncodedAroundItsRows() throws {
        let answer = Answer(rows: [SchemaColumn(table: "stops", name: "stop_id", type: "TEXT")], isTruncated: true)
        #expect(
            try json(answer)
                == #"{"hint":null,"rows":[{"column":"stop_id","table":"stops","type":"TEXT"}],"truncated":true}"#)
    }
}
