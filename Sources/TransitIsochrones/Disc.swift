import TransitGEOS
import TransitSystem

/// All that is a straight walk from some place.
struct Disc: Sendable {
    private static let cornerCount: Int = 48
    private static let unitRing: [Plane.Point] = (0...cornerCount).map { corner in
        let angle = 2 * Double.pi * Double(corner % cornerCount) / Double(cornerCount)
        return Plane.Point(cos(angle), sin(angle))
    }

    let center: Plane.Point
    let radius: Double
    /// How much wider than high it is on the plane.
    let stretch: Double

    var ring: [Plane.Point] { Self.unitRing.map { center + $0 * Plane.Point(stretch, 1) * radius } }

    /// The radius of the largest circle in its ring.
    fileprivate var innerRadius: Double { radius * cos(.pi / Double(Self.cornerCount)) }
}

extension [Disc] {
    /// Some of them that have the same union. With long walks most lie under others, and GEOS is slow to find that out.
    var withoutHidden: [Disc] {
        // Neighbours in a row would each stick out a little, so discs of one size are taken in a scattered order.
        func rank(_ number: Int) -> (Double, Int) { (-self[number].radius, number &* 0x61C8_8646_80B5_83EB) }
        var (cover, finalCover) = (Cover(for: self), Cover(for: self))
        let some = indices.sorted { rank($0) < rank($1) }.map { self[$0] }.filter { cover.add($0) }
        // Those at the edge are needed anyway, and may hide more.
        return (some.filter { !cover.hides($0) } + some.filter(cover.hides)).filter { finalCover.add($0) }
    }
}

/// The parts of some level strips that lie wholly under discs.
private struct Cover {
    private let bottom: Double
    private let height: Double
    /// No two parts of a strip meet.
    private var strips: [[ClosedRange<Double>]]

    init(for discs: [Disc]) {
        bottom = discs.map { $0.center.y - $0.radius }.min() ?? 0
        // Thinner strips find hardly any more that are hidden.
        height = discs.reduce(25) { max($0, $1.radius / 32) }
        let top = discs.map { $0.center.y + $0.radius }.max() ?? 0
        strips = Array(repeating: [], count: Int((top - bottom) / height) + 1)
    }

    func hides(_ disc: Disc) -> Bool {
        numbers(ofStripsUnder: disc).allSatisfy { strip in
            guard
                let widest = chord(
                    of: disc, radius: disc.radius, at: max(0, offset(of: strip, from: disc) - height / 2))
            else { return true }
            return strips[strip].contains { $0.lowerBound <= widest.lowerBound && widest.upperBound <= $0.upperBound }
        }
    }

    /// False if it is hidden already.
    mutating func add(_ disc: Disc) -> Bool {
        guard !hides(disc) else { return false }
        let radius = disc.innerRadius
        for strip in numbers(ofStripsUnder: disc) {
            guard var part = chord(of: disc, radius: radius, at: offset(of: strip, from: disc) + height / 2) else {
                continue
            }
            while let place = strips[strip].firstIndex(where: part.overlaps) {
                let other = strips[strip].remove(at: place)
                part = min(part.lowerBound, other.lowerBound)...max(part.upperBound, other.upperBound)
            }
            strips[strip].append(part)
        }
        return true
    }

    private func numbers(ofStripsUnder disc: Disc) -> ClosedRange<Int> {
        Int((disc.center.y - disc.radius - bottom) / height)...Int((disc.center.y + disc.radius - bottom) / height)
    }

    /// From middle to middle.
    private func offset(of strip: Int, from disc: Disc) -> Double {
        abs(bottom + (Double(strip) + 0.5) * height - disc.center.y)
    }

    private func chord(of disc: Disc, radius: Double, at offset: Double) -> ClosedRange<Double>? {
        guard offset <= radius else { return nil }
        let half = (radius * radius - offset * offset).squareRoot() * disc.stretch
        return disc.center.x - half...disc.center.x + half
    }
}
