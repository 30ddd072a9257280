/// Guesses what a mistyped word was meant to be.
enum Spelling {
    /// The names that are a slip or two away, or else those that have the word as a part.
    static func closest(to word: String, among names: [String]) -> [String] {
        let word = word.lowercased()
        guard !word.isEmpty, word.utf8.count <= 64 else { return [] }
        let distances = names.map { distance(Array(word.utf8), Array($0.utf8)) }
        if let least = distances.min(), least <= max(1, word.utf8.count / 3) {
            return zip(names, distances).filter { $0.1 == least }.map(\.0)
        }
        return names.filter { name in
            name.hasPrefix(word)
                || name.split(separator: "-").contains { $0.hasPrefix(word) || word.hasPrefix($0) && $0.count > 3 }
        }
    }

    /// The fewest insertions, deletions, changes and swaps of neighbours that turn `a` into `b`.
    private static func distance(_ a: [UInt8], _ b: [UInt8]) -> Int {
        var rows: [[Int]] = [Array(0...b.count)]
        for i in a.indices {
            var row = [i + 1]
            for j in b.indices {
                var cost = min(rows[i][j + 1] + 1, row[j] + 1, rows[i][j] + (a[i] == b[j] ? 0 : 1))
                if i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j] { cost = min(cost, rows[i - 1][j - 1] + 1) }
                row.append(cost)
            }
            rows.append(row)
        }
        return rows[a.count][b.count]
    }
}
