import TransitModel
import TransitRendering
import TransitStore

extension Layout where Row == BackdropFeature {
    package static func backdrop(_ rows: [BackdropFeature]) -> Layout {
        Layout(fields: Row.fields, geometry: { $0.geometry }, map: MapStyle(credit: MapBackdrop(rows).credit))
    }
}

extension MapBackdrop {
    package init(_ features: [BackdropFeature]) {
        self.init(features, credit: features.contains(where: \.isFromOpenStreetMap) ? Streets.attribution : nil)
    }
}
