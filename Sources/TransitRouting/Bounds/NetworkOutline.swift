import TransitStore

/// The whole timetable, made so much simpler that it is quick to read and to search. Every real journey can be made in
/// it, in no more time and with no more rides.
///
/// The stops of a cell are one place. Nobody waits, every vehicle is the fastest of its line, and it runs both ways.
final class NetworkOutline: Sendable {
    /// A ride from one cell of a line to the next.
    struct Hop: Equatable {
        let cell: Int
        let seconds: Int
    }

    let grid: CellGrid
    /// By cell. The grid's cells come first, and then one for each stop that has no position.
    let hops: Grouped<Hop>
    /// By cell: those that a station, a pathway or a rule joins it to, which may take no time however far away.
    let joins: Grouped<Int>
    let linesInCell: Grouped<Int>
    let cellsOfLine: Grouped<Int>
    /// By line: those that a rule lets riders stay seated into, or from.
    let seatedLines: Grouped<Int>
    private let stops: KeyNumbers<StopsTable>
    private let cellOfStop: [Int]

    init(_ read: OutlineReader) {
        grid = read.grid
        hops = Grouped(read.hops(), groupCount: read.cellCount)
        joins = Grouped(read.joins, groupCount: read.cellCount)
        let visits = read.cellsByLine()
        cellsOfLine = Grouped(visits, groupCount: read.lineCount)
        linesInCell = Grouped(visits.map { (group: $0.value, value: $0.group) }, groupCount: read.cellCount)
        seatedLines = Grouped(read.seatedLines, groupCount: read.lineCount)
        stops = read.stops
        cellOfStop = read.cellOfStop
    }

    var cellCount: Int { hops.groupCount }

    func cell(of stop: StopKey) -> Int? {
        stops[stop].map { cellOfStop[$0] }
    }
}
