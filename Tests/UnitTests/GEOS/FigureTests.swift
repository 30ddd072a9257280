import Testing
import TransitGEOS

struct FigureTests {
    private func square(at corner: Double, side: Double) -> [Plane.Point] {
        let steps: [Plane.Point] = [[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]]
        return steps.map { $0 * side + corner }
    }

    @Test func aPolygonComesBackWithItsHole() throws {
        let rings = [square(at: 0, side: 4), square(at: 1, side: 1)]
        let figure = try Plane().polygon(rings)
        #expect(figure.polygons == [rings])
        #expect(try figure.flaw() == nil)
    }

    @Test func figuresAreJoinedAndCut() throws {
        let plane = try Plane()
        let first = try plane.polygon([square(at: 0, side: 2)])
        let second = try plane.polygon([square(at: 1, side: 2)])
        let merged = try plane.collection([first, second]).merged()
        #expect(merged.polygons.map { $0.map(\.count) } == [[9]])
        #expect(try first.union(second).covers(merged))
        #expect(try Set(first.intersection(second).polygons[0][0]) == Set(square(at: 1, side: 1)))
        #expect(try first.overlaps(second))
        #expect(try merged.covers(first))
        #expect(try !merged.overlaps(first))
    }

    @Test func faultsAreNamed() throws {
        let plane = try Plane()
        let bowTie = try plane.polygon([[[0, 0], [2, 2], [2, 0], [0, 2], [0, 0]]])
        #expect(try bowTie.flaw() == "Self-intersection")
        #expect(throws: GEOSError.self) { try plane.polygon([[[0, 0], [2, 2], [2, 0], [0, 2]]]) }
    }
}
