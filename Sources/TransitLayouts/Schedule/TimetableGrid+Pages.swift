import TransitRendering

extension TimetableGrid {
    private static let cellWidth: Int = 7
    private static let narrowestNames: Int = 12

    /// The grid under its title, cut into blocks of as many runs as fit side by side.
    func pages(on terminal: Terminal) -> [[Line]] {
        guard let first = lines.first else { return [] }
        let names = lines.map { Line($0.stopName ?? $0.stopID ?? "on demand") }
        let room = terminal.width.map { max(Self.narrowestNames, $0 * 2 / 5) } ?? .max
        let nameWidth = min(names.map(\.width).max() ?? 0, room)
        let runsPerPage = max(1, terminal.width.map { ($0 - nameWidth) / Self.cellWidth } ?? columns.count)
        // Routes of several modes or agencies often share a name.
        let route = Line(" (\(first.mode.rawValue), route_id \(first.routeID ?? ""))", .dim)
        let title = (first.title(to: lines.last?.stopName, on: terminal) + route).truncated(to: terminal.width)

        return stride(from: 0, to: columns.count, by: runsPerPage).map { start in
            let runs = columns[start...].prefix(runsPerPage)
            let rows = names.indices.map { index in
                runs.reduce(into: names[index].truncated(to: nameWidth).padded(to: nameWidth)) {
                    $0 += Self.line(for: $1[index]).padded(to: Self.cellWidth, .right)
                }
            }
            return [title] + rows
        }
    }

    private static func line(for cell: Cell?) -> Line {
        guard let cell, let time = cell.time else { return Line("·", .dim) }
        return time.clockLine(timing: cell.timing)
    }
}
