import TransitModel
import TransitStore

/// Lists of things to choose from, for the advice of an error.
package enum Candidates {
    static let most: Int = 12

    package static func lines<Item>(for items: [Item], describe: (Item) throws -> String) rethrows -> [String] {
        lines(try items.prefix(most).map(describe), of: items.count)
    }

    /// Lists the descriptions of the first few of `count` things.
    static func lines(_ descriptions: [String], of count: Int) -> [String] {
        descriptions.map { "  \($0)" }
            + (count > descriptions.count ? ["  and \(count - descriptions.count) more"] : [])
    }
}

extension [String] {
    /// The first few, with commas.
    package var shortList: String { list(ofFirst: Candidates.most) }

    /// The same, with fewer where they are long. Ids are to be given back, and so must not be cut like this.
    var listWithinALine: String {
        let width = 80
        let fitting = (1...Candidates.most).last { prefix($0).joined(separator: ", ").count <= width }
        return list(ofFirst: fitting ?? 1)
    }

    private func list(ofFirst shown: Int) -> String {
        prefix(shown).joined(separator: ", ") + (count > shown ? ", ..." : "")
    }
}

extension StoredFeed {
    /// Says that the feed has expired or not begun on a date. Nil where the date is within its service.
    package func hint(ifOutOfServiceOn date: CivilDate) -> String? {
        guard let serviceDates else { return "feed \"\(name)\" has no date on which a trip runs" }
        let dates = "from \(serviceDates.lowerBound) to \(serviceDates.upperBound)"
        if date > serviceDates.upperBound { return "feed \"\(name)\" has expired: its service ran \(dates)" }
        if date < serviceDates.lowerBound { return "feed \"\(name)\" has not begun: its service runs \(dates)" }
        return nil
    }
}

extension [ServiceCalendar] {
    /// Names the next date on which any of the services runs, or else the last.
    package func hint(forDateNearest date: CivilDate) -> String {
        if let next = compactMap({ $0.firstRunningDay(from: date.dayNumber) }).min() {
            return "its next date is \(CivilDate(dayNumber: next))"
        }
        guard let last = compactMap(\.lastRunningDay).max() else { return "it has no date at all" }
        return "its last date was \(CivilDate(dayNumber: last))"
    }
}
