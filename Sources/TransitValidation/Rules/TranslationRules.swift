import TransitModel

/// translations.txt, whose rows may point into any other file.
enum TranslationRules {
    static let all: [Rule] = [
        rule(
            .warning(
                "translation_unknown_table_name",
                "A translation is for a file that the feed does not have. Correct table_name, or delete the row.")
        ) { row, feed, found in
            if file(of: row, in: feed) == nil { found.add(row, .tableName) }
        },
        rule(
            .error(
                "translation_unexpected_value",
                "A translation has an id that it must not. Give either field_value, or just the ids of its file's key.")
        ) { row, feed, found in
            let misfits =
                row.has(.fieldValue)
                ? idFields : file(of: row, in: feed).flatMap { firstMisfit(in: row, for: $0) }.map { [$0] }
            for field in misfits ?? [] where row.has(field) {
                found.add(
                    at: row.spot(field),
                    ["csvRowNumber": row.line, "fieldName": field.name, "fieldValue": row.string(field)])
            }
        },
        rule(.missingRequiredField) { row, feed, found in
            guard !row.has(.fieldValue), let file = file(of: row, in: feed), let field = firstMisfit(in: row, for: file)
            else { return }
            row.require(field, reportingTo: found)
        },
        rule(
            .error(
                "translation_foreign_key_violation",
                "A translation is for a row that does not exist. Correct its record_id, or delete it.")
        ) { row, feed, found in
            guard !row.has(.fieldValue), let file = file(of: row, in: feed), firstMisfit(in: row, for: file) == nil,
                !hasOriginal(row, in: file, of: feed)
            else { return }
            found.add(row, .recordId, .recordSubId, .tableName)
        },
    ]

    private static let idFields: [FieldName] = [.recordId, .recordSubId]

    private static func rule(_ code: Code, check: @escaping @Sendable (WrittenRow, WrittenFeed, Tally) -> Void) -> Rule
    {
        code.onFeed(needs: GTFSFile.all) { feed, found in
            for row in feed[.translations] { check(row, feed, found) }
        }.needingZones
    }

    private static func file(of row: WrittenRow, in feed: WrittenFeed) -> GTFSFile? {
        GTFSFile.named(row.string(.tableName)).flatMap { feed.has($0) ? $0 : nil }
    }

    /// A row needs one id for each of the first two fields of its file's key, and no more.
    private static func firstMisfit(in row: WrittenRow, for file: GTFSFile) -> FieldName? {
        idFields.enumerated().first { row.has($1) != ($0 < file.keyFields.count) }?.element
    }

    private static func hasOriginal(_ row: WrittenRow, in file: GTFSFile, of feed: WrittenFeed) -> Bool {
        let (keys, table) = (file.keyFields, feed[file])
        guard let first = keys.first, first.kind == .text else { return !table.isEmpty }
        let subID = row.string(.recordSubId)
        if file.name == GTFSFile.stopTimes.name {
            return feed.timetable[row.text(.recordId)]?.contains { [sequence = Int(subID)] in $0.sequence == sequence }
                == true
        }
        let rows = table.index(byFieldNamed: first.name)[row.text(.recordId)]
        // Only a shape's first point is at hand.
        guard keys.count > 1, file.name != GTFSFile.shapes.name, let slot = table.slot(named: keys[1].name) else {
            return !rows.isEmpty
        }
        let wanted = keys[1].kind == .time ? ServiceTime.seconds(in: subID).map(ServiceTime.text(seconds:)) : subID
        return rows.contains { $0.string(at: slot) == wanted }
    }
}
