import TransitModel
import TransitQuery
import TransitSQLite

extension [EditedFeed] {
    /// Sees to it that, in a merge, each translation is still of its own feed's records alone.
    mutating func keepTranslationsApart() throws {
        if try needsCurrentTranslations() {
            for index in indices where self[index].hasOldStyleTranslations { try self[index].updateTranslations() }
        }
        let publisher = try firstIndex { try $0.hasRows(in: .feedInfo) }
        let translations = try map { try $0.rows(of: .translations) }
        let wordings = translations.map { rows in
            [TextTranslation: SQLiteValue](
                rows.compactMap { row in TextTranslation(row).map { ($0, row["translation"]) } }
            ) {
                first, _ in first
            }
        }
        for index in indices where !translations[index].isEmpty {
            // The texts that another feed has too, and translates otherwise or not at all.
            var contested: Set<TextTranslation> = []
            for ofField in wordings[index].keys.grouped(by: { [$0.table, $0.field] }) {
                for other in indices where other != index {
                    let texts = try self[other].texts(in: ofField[0].field.string, of: ofField[0].table.string)
                    contested.formUnion(
                        ofField.filter {
                            (texts.contains($0.text) || wordings[other][$0] != nil)
                                && wordings[other][$0] != wordings[index][$0]
                        })
                }
            }
            let own = translations[index].filter {
                index == publisher || $0["table_name"] != .text(GTFSFile.feedInfo.name)
            }
            try self[index].rewriteTranslations(as: own, namingTheRecordsOf: contested)
        }
    }

    /// The old form cannot stand beside the current one, and cannot name a record.
    private func needsCurrentTranslations() throws -> Bool {
        guard contains(where: \.hasOldStyleTranslations) else { return false }
        if contains(where: { $0.table(named: GTFSFile.translations.name) != nil && !$0.hasOldStyleTranslations }) {
            return true
        }
        let translated = try map { try $0.texts(in: "trans_id", of: GTFSFile.translations.name) }
        return try indices.contains { index in
            let texts = try self[index].translatableTexts().map(\.texts) + [translated[index]]
            return indices.contains { other in
                other != index && texts.contains { !$0.isDisjoint(with: translated[other]) }
            }
        }
    }
}

/// What a row translates that names a text, and no record.
private struct TextTranslation: Hashable {
    let table: ExactText
    let field: ExactText
    let language: ExactText?
    let text: ExactText

    init?(_ row: FeedRow) {
        guard row["record_id"] == .null, let table = row.text("table_name"), table.string != GTFSFile.feedInfo.name,
            let field = row.text("field_name"), let text = row.text("field_value")
        else { return nil }
        (self.table, self.field, self.language, self.text) = (table, field, row.text("language"), text)
    }
}

extension EditedFeed {
    /// A record's `record_id` and `record_sub_id`.
    private typealias RecordID = (id: ExactText, subID: ExactText?)

    /// An old row becomes one for each field in which its text stands.
    fileprivate mutating func updateTranslations() throws {
        let translatable = [GTFSFile.agency, .stops, .routes, .trips, .stopTimes, .levels, .feedInfo, .attributions]
        let fields = try translatableTexts()
        var untranslated: [String] = []
        var updated: [FeedRow] = []
        var row = blankRow(of: .translations)
        for old in try rows(of: .translations).uniqued(by: { [$0["trans_id"], $0["lang"]] }) {
            guard let text = old.text("trans_id"), old["translation"] != .null else { continue }
            for field in fields where field.texts.contains(text) {
                guard translatable.contains(where: { $0.name == field.table }) else {
                    untranslated.append("\(field.table).txt")
                    continue
                }
                row["table_name"] = .text(field.table)
                row["field_name"] = .text(field.column)
                row["language"] = old["lang"]
                row["translation"] = old["translation"]
                row["field_value"] = field.table == GTFSFile.feedInfo.name ? .null : text.value
                updated.append(row)
            }
        }
        if !untranslated.isEmpty {
            warnings.append(
                "the translations of \"\(name)\" take the current form, which does not cover "
                    + untranslated.uniqued().shortList)
        }
        remove(columns: ["trans_id", "lang"], from: .translations)
        rewrite(.translations, as: updated)
    }

    /// Each translation of a contested text becomes one for each record that has the text, and none of its own.
    fileprivate mutating func rewriteTranslations(
        as rows: [FeedRow], namingTheRecordsOf contested: Set<TextTranslation>
    ) throws {
        if contested.contains(where: { $0.table.string == GTFSFile.attributions.name }) { try nameAttributions() }
        var records: [[ExactText]: [ExactText: [RecordID]]] = [:]
        for ofField in contested.grouped(by: { [$0.table, $0.field] }) {
            let (table, field) = (ofField[0].table, ofField[0].field)
            records[[table, field]] = try self.records(
                having: Set(ofField.map(\.text)), in: field.string, of: table.string)
        }
        let key = ["table_name", "field_name", "language", "record_id", "record_sub_id"]
        var translated = Set(rows.map { key.map($0.text) })
        let rewritten: [FeedRow] = try rows.flatMap { row -> [FeedRow] in
            try checkCancellation()
            guard let subject = TextTranslation(row), contested.contains(subject) else { return [row] }
            let owners = records[[subject.table, subject.field]]?[subject.text] ?? []
            return owners.map { owner in
                row.setting("field_value", to: nil).setting("record_id", to: owner.id)
                    .setting("record_sub_id", to: owner.subID)
            }
            .filter { translated.insert(key.map($0.text)).inserted }
        }
        rewrite(.translations, as: rewritten)
    }

    private mutating func nameAttributions() throws {
        var taken = try texts(in: "attribution_id", of: GTFSFile.attributions.name)
        let named = try rows(of: .attributions).enumerated().map { number, row in
            row.setting(
                "attribution_id", to: row.text("attribution_id") ?? taken.insertNewID(like: "\(name):\(number + 1)"))
        }
        rewrite(.attributions, as: named)
    }

    /// The records that have each of some texts. It fails if a translation cannot name one of them, and it alone.
    private func records(having texts: Set<ExactText>, in field: String, of table: String) throws -> [ExactText:
        [RecordID]]
    {
        let idColumn = GTFSFile.named(table)?.recordIDField?.name
        let isCall = table == GTFSFile.stopTimes.name
        var records: [ExactText: [RecordID]] = [:]
        var textsByID: [ExactText?: Set<ExactText?>] = [:]
        try forEachRow(of: table, columns: [field, idColumn, isCall ? "stop_sequence" : nil].compactMap { $0 }) { row in
            let (id, text) = (idColumn.flatMap(row.text), row.text(field))
            if !isCall { textsByID[id, default: []].insert(text) }
            guard let id, let text, texts.contains(text) else { return }
            records[text, default: []].append(
                (id, isCall ? row.integer("stop_sequence").map { ExactText("\($0)") } : nil))
        }
        let unnamable = textsByID.filter { $0.key == nil || $0.value.count > 1 }.flatMap(\.value).compactMap { $0 }
        guard let text = unnamable.filter(texts.contains).min() else { return records }
        throw TransitError(
            .invalidInput,
            "\"\(name)\" translates \"\(text.string)\" in \(table).txt, whose rows have no id of their own, so the "
                + "translation would apply to another feed too",
            advice: "To do without translations, import it again, and give \(setting: .skippedFiles) that file.")
    }
}
