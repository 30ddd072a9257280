import TransitFeedIO
import TransitModel

/// Keys that repeat, and references that lead nowhere. Both follow from the table of fields.
enum KeyRules {
    static let all: [Rule] =
        GTFSFile.all.filter { !$0.keyFields.isEmpty }.map(keyRule)
        + GTFSFile.all.flatMap { file in
            file.fields.filter { !$0.references.isEmpty }.map { referenceRule(for: $0, of: file) }
        }

    private static let repeatedKey: Code = .error(
        "duplicate_key", "Two rows have the same key. Delete one, or give it a key of its own.")
    private static let danglingReference: Code = .error(
        "foreign_key_violation", "A value refers to a row that does not exist. Correct it, or add that row.")

    // MARK: Keys

    private static func keyRule(of file: GTFSFile) -> Rule {
        switch file.name {
        case GTFSFile.stopTimes.name:
            repeatedKey.onFeed(needs: [file]) { feed, found in
                try feed.checkPatterns(found) { trip in
                    forEachRepeat(in: trip, isSame: { $0.sequence == $1.sequence }) { first, again in
                        reportRepeat(
                            at: feed.spot(again, .stopSequence), of: first.line, in: file,
                            key: [("trip_id", feed.texts[trip.id]), ("stop_sequence", String(first.sequence))],
                            to: found)
                    }
                }
            }
        case GTFSFile.shapes.name:
            repeatedKey.onShapes { shape, feed, found in
                forEachRepeat(in: shape.points, isSame: { $0.sequence == $1.sequence }) { first, again in
                    reportRepeat(
                        at: again.spot(.shapePtSequence, value: String(again.sequence)), of: first.line, in: file,
                        key: [("shape_id", feed.texts[shape.id]), ("shape_pt_sequence", String(first.sequence))],
                        to: found)
                }
            }
        default:
            repeatedKey.onFeed(needs: [file]) { feed, found in checkKeys(of: feed[file], found) }
        }
    }

    private static func checkKeys(of table: WrittenTable, _ found: Tally) {
        let slots = table.definition.keyFields.compactMap { table.slot(named: $0.name) }
        func firstDifference(_ left: WrittenRow, _ right: WrittenRow) -> CellSlot? {
            slots.first { left.cells[$0] != right.cells[$0] }
        }
        // An optional id that is left blank is no key.
        let rows =
            table.definition.keyFields.count > 1 ? Array(table) : table.filter { $0.int(at: slots.first ?? 0) != nil }
        let sorted = rows.sorted { left, right in
            let slot = firstDifference(left, right) ?? 0
            return left.cells[slot] < right.cells[slot]
        }
        forEachRepeat(in: sorted, isSame: { firstDifference($0, $1) == nil }) { first, again in
            reportRepeat(
                at: slots.first.map(again.spot(at:)) ?? again.spot(nil), of: first.line, in: table.definition,
                key: slots.compactMap { slot in first.string(at: slot).map { (table.field(at: slot).name, $0) } },
                to: found)
        }
    }

    /// In a sorted list, pairs each repeat with the first of its kind.
    private static func forEachRepeat<Item>(
        in items: some Sequence<Item>, isSame: (Item, Item) -> Bool, _ body: (_ first: Item, _ again: Item) -> Void
    ) {
        var first: Item?
        for item in items {
            if let first, isSame(first, item) { body(first, item) } else { first = item }
        }
    }

    private static func reportRepeat(
        at spot: @autoclosure () -> Spot, of firstLine: Int, in file: GTFSFile,
        key: @autoclosure () -> [(field: String, value: String)], to found: Tally
    ) {
        found.add(
            at: spot(),
            [
                "filename": file.fileName, "oldCsvRowNumber": firstLine, "newCsvRowNumber": spot().line,
                "fieldName1": key().map(\.field).joined(separator: ","),
                "fieldValue1": key().map(\.value).joined(separator: ","),
            ])
    }

    // MARK: References

    private static func referenceRule(for field: GTFSField, of file: GTFSFile) -> Rule {
        let parents = field.references.map(Parent.init)
        let named: FieldName? = file.name == GTFSFile.stopTimes.name ? FieldName(naming: field) : nil
        let check: @Sendable (WrittenFeed, Tally) throws -> Void = { feed, found in
            func report(at spot: @autoclosure () -> Spot) {
                found.add(
                    at: spot(),
                    [
                        "childFilename": file.fileName, "childFieldName": field.name,
                        "parentFilename": parents.map(\.fileName).joined(separator: " or "),
                        "parentFieldName": parents[0].field,
                        "fieldValue": spot().value, "csvRowNumber": spot().line,
                    ])
            }
            let lookups = parents.map { $0.lookup(in: feed) }
            func dangles(_ text: Text?) -> Bool { text.map { text in !lookups.contains { $0(text) } } ?? false }
            if let slot = feed[file].slot(named: field.name) {
                for row in feed[file] where dangles(row.text(at: slot)) { report(at: row.spot(at: slot)) }
            }
            guard let named, feed[file].slot(named: field.name) != nil else { return }
            // Of these fields only the trip's id is no part of a pattern.
            try feed.checkTrips(found, oncePer: { named == .tripId && !dangles($0.id) ? nil : $0.pattern }) { trip in
                for stopTime in trip where dangles(stopTime.text(named)) { report(at: feed.spot(stopTime, named)) }
            }
        }
        return Rule(code: danglingReference, scope: .feed(check), needs: [file.fileName] + parents.map(\.fileName))
    }

    /// What a field refers to.
    private struct Parent {
        /// Nil for locations.geojson.
        let file: GTFSFile?
        let field: String

        /// From `file.field`.
        init(_ reference: String) {
            file = GTFSFile.named(String(reference.prefix { $0 != "." }))
            field = String(reference.drop { $0 != "." }.dropFirst())
        }

        var fileName: String { file?.fileName ?? FeedContents.locationsName }

        func lookup(in feed: WrittenFeed) -> (Text) -> Bool {
            guard let index = file.map({ feed[$0].index(byFieldNamed: field) }) else {
                return { feed.zones[$0] != nil }
            }
            return { index.contains($0) }
        }
    }
}
