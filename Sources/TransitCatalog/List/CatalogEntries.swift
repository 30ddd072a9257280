import TransitCSV
import TransitModel

/// The Mobility Database's list, with each timetable joined to its live data and to those that it has replaced.
package struct CatalogEntries {
    private var all: [CatalogEntry] = []
    private var indexOfID: [String: Int] = [:]
    /// The lines whose cells do not fit the columns. They are left out.
    package private(set) var faultyLines: [Int] = []

    /// Reads the CSV of `feeds_v2.csv`. `name` is what errors call it.
    package init(bytes: [UInt8], name: String) throws {
        func refusal(_ cause: String) -> TransitError {
            TransitError(
                .invalidInput, "\(name) is not a list of feeds: \(cause)",
                advice: "It must have the form of the Mobility Database's feeds_v2.csv.")
        }
        do {
            let names = CatalogEntry.Heading.allCases.map { HeaderName.normal($0.rawValue) }
            var csv = try CSVReader(DecodedText(PrefixedSource(bytes[...]), encoding: nil), knownNames: Set(names))
            let header = csv.header.map(HeaderName.normal)
            let places = Dictionary(uniqueKeysWithValues: zip(CatalogEntry.Heading.allCases, names))
                .compactMapValues(header.firstIndex)
            if let missing = CatalogEntry.Heading.required.first(where: { places[$0] == nil }) {
                throw refusal("it has no column \(missing.rawValue)")
            }
            while let row = try csv.next() { add(row, places: places) }
        } catch CSVError.notUTF8(let line) {
            throw refusal("line \(line) is not UTF-8")
        } catch is CSVError {
            throw refusal("it cannot be read as CSV")
        }
        guard all.contains(where: \.isTimetable) else { throw refusal("it has no row of type gtfs") }
        join()
    }

    /// The timetables that nothing has replaced.
    var current: [CatalogEntry] {
        all.indices.filter { all[$0].isTimetable && successors(of: $0) == [$0] }.map { all[$0] }
    }

    /// The current timetables that an id stands for: itself, those that replaced it, or those that its live data is
    /// about. Empty for an unknown id.
    package func timetables(withID id: String) -> [CatalogEntry] {
        guard let index = indexOfID[id.lowercased()] else { return [] }
        return timetables(meantBy: index).map { all[$0] }
    }

    /// The one timetable that an id stands for.
    package func timetable(withID id: String) throws -> CatalogEntry {
        let found = timetables(withID: id)
        guard let first = found.first else {
            throw TransitError(
                .notFound, "there is no file \(id), and the list has no timetable with that id",
                advice: "Look the feed up by its city or its operator.")
        }
        guard found.count == 1 else {
            throw TransitError(
                .ambiguous, "the list has \(found.count) feeds for \(id); import each that you want",
                advice: found.map(\.feed).map { "\($0.id)  \($0.provider)" + ($0.name.map { ": \($0)" } ?? "") })
        }
        return first
    }

    /// A short name to store a feed under, which tells it from its provider's others.
    package func shortName(of feed: CatalogFeed) -> String {
        feed.shortName(addingName: current.count { $0.feed.provider == feed.provider } > 1)
    }

    private mutating func add(_ row: CSVRow, places: [CatalogEntry.Heading: Int]) {
        guard row.flaws.isDisjoint(with: [.unclosedQuote, .extraCells]) else { return faultyLines.append(row.line) }
        let entry = CatalogEntry { column in places[column].flatMap { row[$0].isEmpty ? nil : row.string(at: $0) } }
        guard let entry else { return }
        guard !entry.hasUnreadableBox else { return faultyLines.append(row.line) }
        indexOfID[entry.feed.id.lowercased()] = all.count
        all.append(entry)
    }

    private mutating func join() {
        for (index, entry) in all.enumerated() {
            for other in timetables(meantBy: index) where other != index {
                if entry.isTimetable {
                    all[other].predecessors.append(entry.feed)
                } else if let url = entry.feed.url, !entry.isDeprecated, !all[other].feed.realtimeURLs.contains(url) {
                    all[other].realtime.append(entry)
                    all[other].feed.realtimeURLs.append(url)
                    if entry.key != nil { all[other].feed.realtimeNeedsKey = true }
                }
            }
        }
    }

    private func timetables(meantBy index: Int) -> [Int] {
        if all[index].isTimetable { return successors(of: index) }
        return timetables(among: all[index].timetableIDs).flatMap(successors).uniqued()
    }

    /// Where its redirects end. One that has none, or whose redirects only go round, is its own successor.
    private func successors(of index: Int) -> [Int] {
        if all[index].redirectIDs.isEmpty { return [index] }
        var (waiting, seen, ends) = ([index][...], Set([index]), [Int]())
        while let next = waiting.popFirst() {
            let targets = timetables(among: all[next].redirectIDs)
            if targets.isEmpty { ends.append(next) }
            waiting += targets.filter { seen.insert($0).inserted }
        }
        return ends.isEmpty ? [index] : ends
    }

    private func timetables(among ids: [String]) -> [Int] {
        ids.compactMap { indexOfID[$0.lowercased()] }.filter { all[$0].isTimetable }
    }
}
