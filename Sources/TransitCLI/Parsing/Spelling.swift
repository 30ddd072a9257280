import TransitKit

/// Guesses what a mistyped word was meant to be.
enum Spelling {
    /// The names that are a slip or two away, or else those that have the word as a part.
    static func closest(to word: String, among names: [String]) -> [String] {
        let word = word.lowercased()
        guard !word.isEmpty, word.utf8.count <= 64 else { return [] }
        let distances = names.map { EditDistance.between(word, $0) }
        if let least = distances.min(), least <= max(1, word.utf8.count / 3) {
            return zip(names, distances).filter { $0.1 == least }.map(\.0)
        }
        return names.filter { name in
            name.hasPrefix(word)
                || name.split(separator: "-").contains { $0.hasPrefix(word) || word.hasPrefix($0) && $0.count > 3 }
        }
    }
}
