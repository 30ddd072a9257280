/// Lists of things to choose from, for the advice of an error.
enum Candidates {
    static let most: Int = 12

    static func lines<Item>(for items: [Item], describe: (Item) throws -> String) rethrows -> [String] {
        try items.prefix(most).map { "  \(try describe($0))" }
            + (items.count > most ? ["  and \(items.count - most) more"] : [])
    }
}

extension [String] {
    /// The first few, with commas.
    var shortList: String {
        prefix(Candidates.most).joined(separator: ", ") + (count > Candidates.most ? ", ..." : "")
    }
}

extension [StoredRoute] {
    /// Their names, for a message.
    var nameList: String {
        inListOrder.map(\.row.name).uniqued { $0 }.shortList
    }
}
