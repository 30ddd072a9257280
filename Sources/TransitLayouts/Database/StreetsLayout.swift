import TransitModel
import TransitRendering
import TransitStore

extension Layout where Row == Streets {
    package static var streets: Layout {
        Layout(
            fields: Row.fields,
            view: { rows, _ in rows.flatMap(\.lines) })
    }
}

extension Streets {
    fileprivate var lines: [Line] {
        let length = meters < 100_000 ? Notation.text(meters: Double(meters)) : "\(Wording.number(meters / 1000)) km"
        let rest = stopsOnStreets < stopCount ? " Walks at the others are straight lines." : ""
        return [
            Line("\(length) of streets, \(Self.attribution)."),
            Line("They reach \(Wording.number(stopsOnStreets)) of \(Wording.count(stopCount, "stop")).\(rest)"),
            Line("Imported on \(importedAt.date)\(source.map { " from \($0)" } ?? "").", .dim),
        ]
    }
}
