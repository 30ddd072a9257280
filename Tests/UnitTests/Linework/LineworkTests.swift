import Testing
import TransitLinework

@Suite struct LineworkTests {
    private let box = PlaneBox(left: 0, top: 0, width: 10, height: 10)

    private func line(_ points: (Double, Double)...) -> [PlanePoint] {
        points.map { PlanePoint(x: $0.0, y: $0.1) }
    }

    @Test func simplifyingKeepsCornersAndTurningPoints() {
        #expect(line((0, 0), (5, 0.1), (10, 0), (10, 5)).simplified(by: 0.5) == line((0, 0), (10, 0), (10, 5)))
        #expect(line((0, 0), (10, 0), (4, 0)).simplified(by: 0.5).count == 3)
    }

    @Test func aLineIsCutWhereItLeavesABox() {
        let stretches = line((-5, 2), (15, 2), (15, 8), (5, 8)).stretches(in: box)
        #expect(stretches == [line((0, 2), (10, 2)), line((10, 8), (5, 8))])
    }

    @Test func aWeaveJoinsLinesAndHasEachStepOnce() {
        var weave = Weave(cellSize: 0.1)
        for piece in [line((0, 0), (1, 0)), line((2, 0), (1, 0)), line((1, 0), (0, 0)), line((1, 0), (1, 1))] {
            weave.add(piece)
        }
        #expect(weave.lines == [line((0, 0), (1, 0), (2, 0)), line((1, 0), (1, 1))])
    }

    @Test func aPolygonHasItsHolesAndAnIslandInOneIsAnother() {
        let rings = [box.widened(by: -4), box, box.widened(by: -2)].map(\.corners)
        #expect(rings.nested.map { $0.map(\.signedArea) } == [[100, -36], [4]])
    }

    @Test func shoresAreClosedAlongTheBox() {
        // Two banks of a river. One ends short of the edge.
        let rings = box.rings(closing: [line((-1, 3), (11, 3)), line((9, 5), (-1, 5))])
        let isWet = [1.0, 4, 7].map { y in rings.count { $0.encloses(PlanePoint(x: 9.5, y: y)) } % 2 }
        #expect(isWet == [0, 1, 0] || isWet == [1, 0, 1])
    }

    @Test(arguments: [0, 0.5]) func everyCellOfAGridWithGapsHasTheGridsArea(stagger: Double) throws {
        let height = stagger == 0 ? 1 : 0.75.squareRoot()
        let points: [PlanePoint] = (0..<144).filter { $0 % 17 != 3 }.map { (number: Int) in
            let (row, column) = number.quotientAndRemainder(dividingBy: 12)
            let shift: Double = row.isMultiple(of: 2) ? 0 : stagger
            return PlanePoint(x: Double(column) + shift, y: Double(row) * height)
        }
        let cells = try #require(Cells(around: points))
        #expect(cells.isGrid)
        #expect(cells.rings.allSatisfy { (0.999...1.09).contains($0.signedArea / height) })
    }

    @Test func scatteredCellsHoldTheirOwnPointAndNoOther() throws {
        let points: [PlanePoint] = (0..<200).map { (number: Int) in
            let square: Int = number * number
            return PlanePoint(x: Double(square % 211), y: Double(number * 37 % 223))
        }
        let cells = try #require(Cells(around: points + [points[5]]))
        #expect(!cells.isGrid && cells.rings[200].isEmpty)
        #expect(points.indices.allSatisfy { index in points.filter(cells.rings[index].encloses) == [points[index]] })
    }
}
