import TransitLinework
import TransitModel

/// Which parts of a map its points, lines and labels take up, in squares of a few pixels.
struct MapRoom {
    private static let squareSize: Double = 2
    private static let free: Int32 = 0
    /// What holds a point, or the lines of several owners.
    private static let shared: Int32 = -1

    private let frame: PlaneBox
    private let columnCount: Int
    private var squares: [Int32]
    private var labels: [PlaneBox] = []

    init(in frame: PlaneBox) {
        self.frame = frame
        columnCount = Int(frame.width / Self.squareSize) + 1
        squares = Array(repeating: Self.free, count: columnCount * (Int(frame.height / Self.squareSize) + 1))
    }

    /// Lines with the same `owner`, which counts from 1, have the same label.
    mutating func add(_ mark: MapMark, owner: Int?) {
        let owner = mark.kind == .line ? owner.map(Int32.init) ?? Self.shared : Self.shared
        func stamp(_ center: PlanePoint, size: Double) {
            for place in places(in: PlaneBox(center: center, width: size, height: size)) {
                squares[place] = squares[place] == Self.free || squares[place] == owner ? owner : Self.shared
            }
        }
        switch mark.kind {
        case .area:
            break
        case .point:
            for center in mark.parts.joined() where frame.contains(center) { stamp(center, size: 2 * mark.size) }
        case .line:
            for line in mark.parts.flatMap({ $0.stretches(in: frame) }) {
                for (from, to) in zip(line, line.dropFirst()) {
                    let count = Int((to - from).length / Self.squareSize) + 1
                    for step in 0..<count {
                        stamp(from + (to - from) * (Double(step) / Double(count)), size: mark.size)
                    }
                }
            }
        }
    }

    /// The share of a box that others than `owner` take up. Nil where it leaves the map or meets a label.
    func takenShare(of box: PlaneBox, besides owner: Int? = nil) -> Double? {
        guard frame.contains(box), !labels.contains(where: box.overlaps) else { return nil }
        let all = places(in: box)
        return Double(all.count { squares[$0] != Self.free && Int(squares[$0]) != owner }) / Double(all.count)
    }

    mutating func claim(_ box: PlaneBox) {
        labels.append(box)
    }

    private func places(in box: PlaneBox) -> [Int] {
        func range(_ low: Double, _ high: Double, count: Int) -> ClosedRange<Int> {
            let (low, high) = (Int(low / Self.squareSize), Int(high / Self.squareSize))
            return low.clamped(to: 0...count - 1)...high.clamped(to: 0...count - 1)
        }
        let columns = range(box.left - frame.left, box.right - frame.left, count: columnCount)
        var places: [Int] = []
        for row in range(box.top - frame.top, box.bottom - frame.top, count: squares.count / columnCount) {
            for column in columns { places.append(row * columnCount + column) }
        }
        return places
    }
}
