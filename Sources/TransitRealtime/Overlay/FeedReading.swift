/// A part of a message as one of the stored feeds would understand it.
protocol FeedReading {
    /// Grows with the ids that the feed knows.
    var score: Int { get }
}

extension FeedReading {
    /// Keeps the best readings of each part of a message. The scores of all its parts settle a tie.
    ///
    /// - Parameter parts: For each part, one reading for each feed, always in the same order.
    static func likeliest(among parts: [[Self]]) -> [[Self]] {
        let totals = (parts.first ?? []).indices.map { feed in parts.reduce(0) { $0 + $1[feed].score } }
        return parts.map { readings in
            let ranks = zip(readings, totals).map { ($0.score, $1) }
            guard let best = ranks.max(by: <) else { return [] }
            return zip(readings, ranks).filter { $1 == best }.map(\.0)
        }
    }
}
