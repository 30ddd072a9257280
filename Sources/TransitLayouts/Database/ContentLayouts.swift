import TransitLists
import TransitModel
import TransitRendering
import TransitStore

extension Layout where Row == Feed {
    package static var feeds: Layout {
        let columns: [Column<Feed>] = [
            Column("Feed", fit: .whole) { TextLine($0.name, .bold) },
            Column("Agencies") { $0.agencies.joined(separator: ", ") },
            Column("From", fit: .wholeOrDropped) { $0.firstServiceDate },
            Column("To", fit: .whole) { $0.lastServiceDate },
            Column("", .ifFilled, fit: .whole) { TextLine($0.isExpired ? "expired" : nil, .red) },
            Column("Stops", fit: .wholeOrDropped, alignment: .right) {
                TextLine(Wording.number($0.rows["stops"] ?? 0))
            },
            Column("Trips", fit: .wholeOrDropped, alignment: .right) {
                TextLine(Wording.number($0.rows["trips"] ?? 0))
            },
            Column("Zone", fit: .wholeOrDropped) { $0.timeZone },
            Column("Source", .ifFilled, fit: .dropped) { $0.source },
        ]
        return Layout(fields: Row.fields, columns: columns)
    }
}

extension Layout where Row == RealtimeSource {
    package static var realtimeSources: Layout {
        Layout(
            fields: Row.fields,
            columns: [
                Column("Feed") { $0.feed },
                Column("Source", fit: .whole) { $0.source },
                Column("Headers", .ifFilled) { $0.headerLines.joined(separator: ", ") },
            ])
    }
}

extension Layout where Row == Streets {
    package static var streets: Layout {
        Layout(
            fields: Row.fields,
            view: { rows, _ in rows.flatMap(\.lines) }, summary: { $0.lines[0].rendered(with: .none) })
    }
}

extension Streets {
    fileprivate var lines: [TextLine] {
        let length = meters < 100_000 ? Notation.text(meters: Double(meters)) : "\(Wording.number(meters / 1000)) km"
        let rest = stopsOnStreets < stopCount ? " Walks at the others are straight lines." : ""
        let places = placeCount > 0 ? ", with \(Wording.count(placeCount, "place"))" : ""
        return [
            TextLine("\(length) of streets, \(Self.attribution)."),
            TextLine("They reach \(Wording.number(stopsOnStreets)) of \(Wording.count(stopCount, "stop")).\(rest)"),
            TextLine("Imported on \(importedAt.date)\(source.map { " from \($0)" } ?? "")\(places).", .dim),
        ]
    }
}
