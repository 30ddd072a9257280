/// How far one word is from another.
package enum EditDistance {
    /// The fewest insertions, deletions, changes and swaps of neighbours that turn one into the other.
    package static func between(_ first: String, _ second: String) -> Int {
        let (from, to) = (Array(first.unicodeScalars), Array(second.unicodeScalars))
        // Each row has the distances from a longer start of `from` to every start of `to`.
        var lastRow = Array(0...to.count)
        var (rowBeforeLast, row) = (lastRow, lastRow)
        for i in from.indices {
            row[0] = i + 1
            for j in to.indices {
                var cost = min(lastRow[j + 1] + 1, row[j] + 1, lastRow[j] + (from[i] == to[j] ? 0 : 1))
                let isSwap = i > 0 && j > 0 && from[i] == to[j - 1] && from[i - 1] == to[j]
                if isSwap { cost = min(cost, rowBeforeLast[j - 1] + 1) }
                row[j + 1] = cost
            }
            swap(&rowBeforeLast, &lastRow)
            swap(&lastRow, &row)
        }
        return lastRow[to.count]
    }
}
