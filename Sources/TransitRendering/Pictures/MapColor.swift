import TransitModel

/// A colour on a map, whose ground is nearly white.
package struct MapColor: Hashable, Sendable {
    static let ground: MapColor = MapColor(0xF7F7F4)
    package static let standard: MapColor = MapColor(0x1F5FA8)
    /// For a row that has no value.
    static let unknown: MapColor = MapColor(0xA3A9B0)
    static let unchanged: MapColor = MapColor(0xD5D6D6)
    static let ink: MapColor = MapColor(0x1D232B)
    static let slate: MapColor = MapColor(0x59626D)
    /// From a small change to a large one. Purple and orange differ to every kind of colour blindness, and neither
    /// passes for water.
    static let gains: [MapColor] = [0xB3A8D9, 0x7D68B5, 0x472585].map(MapColor.init)
    static let losses: [MapColor] = [0xF9BE74, 0xE07B1A, 0x993F05].map(MapColor.init)

    /// For categories that bring no colour of their own.
    package static let palette: [MapColor] = [
        0x1F5FA8, 0xD9541E, 0x1E8E5A, 0x8A4BB0, 0xC99700, 0x0F9BB0, 0xC72C68, 0x6B7F1E, 0x8A5A3C, 0x45506B,
    ].map(MapColor.init)

    /// It darkens steadily, so that its order survives colour blindness and a grey printer.
    private static let ramp: [MapColor] = [0xF2C94C, 0xF08A3C, 0xD1425A, 0x84268A, 0x221A5E].map(MapColor.init)

    /// 0xRRGGBB.
    private let value: Int

    private init(_ value: Int) {
        self.value = value
    }

    /// A colour that is too pale to be seen, as a feed's default of white is, counts as none.
    package init?(hex: String) {
        guard case .badge(let value) = Style.route(color: hex) else { return nil }
        self.init(value)
        guard brightness < 0.94 else { return nil }
    }

    /// A colour of the ramp, from 0 for the palest to 1 for the darkest.
    init(strength: Double) {
        let place = strength * Double(Self.ramp.count - 1)
        let index = min(Int(place), Self.ramp.count - 2)
        let mixed = zip(Self.ramp[index].channels, Self.ramp[index + 1].channels).map { from, to in
            Int(from + (to - from) * (place - Double(index)))
        }
        self.init(mixed.reduce(0) { $0 << 8 | $1 })
    }

    var css: String { "#" + value.hexText(width: 6) }

    /// Black or white, whichever reads better on this colour.
    package var ink: MapColor { MapColor(brightness > 0.6 ? 0x000000 : 0xFFFFFF) }

    /// Dark enough for a thin line on white.
    package var asLine: MapColor { darkened(to: 0.62) }

    /// With a brightness, from 0 to 1, of at most this.
    func darkened(to most: Double) -> MapColor {
        let share = min(1, most / brightness)
        return MapColor(channels.reduce(0) { $0 << 8 | Int($1 * share) })
    }

    private var channels: [Double] { [16, 8, 0].map { Double(value >> $0 & 255) } }

    private var brightness: Double { zip(channels, [0.299, 0.587, 0.114]).map(*).reduce(0, +) / 255 }
}
