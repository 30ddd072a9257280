import TransitModel
import TransitRendering
import TransitStore

extension Layout where Row == Place {
    package static var places: Layout {
        let columns: [Column<Place>] = [
            Column("Place", fit: .shortenedInMiddle) { TextLine($0.name) },
            Column("Kind", fit: .wholeOrDropped) { Wording.phrase($0.kind.rawValue) },
            Column("Where", .ifFilled) { $0.context },
            Column("Position", fit: .wholeOrDropped) { $0.positionText },
        ]
        return Layout(
            fields: Row.fields, columns: columns, geometry: { .point($0.coordinate) },
            map: MapStyle(title: "Places", label: { $0.name }, credit: Streets.attribution))
    }
}
