import TransitModel

/// Rules that follow from the table of fields, or that hold for the same fields in several files.
enum FieldRules {
    static let all: [Rule] =
        GTFSFile.all.flatMap { file in file.fields.flatMap { rules(for: $0, of: file) } }
        + positionRules(of: .stops, latitude: .stopLat, longitude: .stopLon)
        + positionRules(of: .shapes, latitude: .shapePtLat, longitude: .shapePtLon)

    private static let singleCase: Code = .warning(
        "mixed_case_recommended_field",
        "Text for riders is all in capitals or all in small letters. Write it as a sign would, as in Main Street.")
    private static let reversedSpan: Code = .error(
        "start_and_end_range_out_of_order",
        "A span ends before it starts. Swap the two, or correct the wrong one. If they are times, write 01:10 of the next day as 25:10:00."
    )
    private static let emptySpan: Code = .error(
        "start_and_end_range_equal", "A span ends just as it starts. Give it a later end, or delete the row.")

    private static func rules(for field: GTFSField, of file: GTFSFile) -> [Rule] {
        if field.format == .prose { return [caseRule(for: field, of: file)] }
        guard let end = field.end else { return [] }
        let reversed = spanRule(reversedSpan, from: field.name, to: end.name, of: file, isEmpty: false)
        return [reversed]
            + (end.mayBeEqual ? [] : [spanRule(emptySpan, from: field.name, to: end.name, of: file, isEmpty: true)])
    }

    private static func caseRule(for field: GTFSField, of file: GTFSFile) -> Rule {
        let prepare: @Sendable (WrittenTable) -> Rule.RowCheck = { table in
            let slot = table.slot(named: field.name)
            // Thousands of trips have one headsign.
            var verdicts: [Text: Bool] = [:]
            return Rule.RowCheck(filter: Rule.RowFilter(having: SlotSet(slot.map { [$0] } ?? []))) { row, found in
                guard let slot, let text = row.text(at: slot) else { return }
                let isFaulty = verdicts[text] ?? lacksMixedCase(table.texts[text])
                verdicts[text] = isFaulty
                guard isFaulty else { return }
                found.add(
                    at: row.spot(at: slot),
                    [
                        "filename": file.fileName, "fieldName": field.name, "fieldValue": table.texts[text],
                        "csvRowNumber": row.line,
                    ])
            }
        }
        return Rule(code: singleCase, scope: .row(file: file.name, prepare))
    }

    /// One word may be an abbreviation, so it must only not be all in small letters. Of several words that are more
    /// than initials, one must have both cases. As in the standard validator, what precedes the first letter is a word.
    private static func lacksMixedCase(_ text: String) -> Bool {
        let categories = text.unicodeScalars.map(\.properties.generalCategory)
        let letters: [Unicode.GeneralCategory] = [
            .uppercaseLetter, .lowercaseLetter, .titlecaseLetter, .modifierLetter, .otherLetter,
        ]
        var words = categories.split { !letters.contains($0) }
        guard let first = words.first else { return false }
        if first.startIndex > 0 { words.insert([], at: 0) }
        if words.count == 1 { return first.count > 1 && first.allSatisfy { $0 == .lowercaseLetter } }
        words.removeAll { $0.count == 1 }
        return words.count > 1 && !words.contains { $0.contains(.uppercaseLetter) && $0.contains(.lowercaseLetter) }
    }

    private static func spanRule(
        _ code: Code, from startName: String, to endName: String, of file: GTFSFile, isEmpty: Bool
    ) -> Rule {
        let prepare: @Sendable (WrittenTable) -> Rule.RowCheck = { table in
            let (start, end) = (table.slot(named: startName) ?? 0, table.slot(named: endName) ?? 0)
            return Rule.RowCheck(filter: Rule.RowFilter()) { row, found in
                guard let from = row.int(at: start), let to = row.int(at: end), isEmpty ? from == to : from > to else {
                    return
                }
                found.add(
                    at: row.spot(at: end),
                    [
                        "filename": file.fileName, "csvRowNumber": row.line, "entityId": row.entityID,
                        "startFieldName": startName, "endFieldName": endName,
                        isEmpty ? "value" : "startValue": row.string(at: start),
                        "endValue": isEmpty ? nil : row.string(at: end),
                    ])
            }
        }
        return Rule(code: code, scope: .row(file: file.name, prepare))
    }

    private static func positionRules(of file: GTFSFile, latitude: FieldName, longitude: FieldName) -> [Rule] {
        func rule(_ code: Code, where isFaulty: @escaping @Sendable (Coordinate) -> Bool) -> Rule {
            code.onRows(of: file) { row, found in
                guard let position = row.position, isFaulty(position) else { return }
                found.add(
                    at: row.spot(latitude),
                    [
                        "filename": file.fileName, "csvRowNumber": row.line, "entityId": row.entityID,
                        "latFieldName": latitude.name, "latFieldValue": position.latitude,
                        "lonFieldName": longitude.name, "lonFieldValue": position.longitude,
                    ])
            }
        }
        return [rule(.pointNearOrigin) { $0.isNearOrigin }, rule(.pointNearPole) { $0.isNearPole }]
    }
}

extension Code {
    static let pointNearOrigin: Code = .error(
        "point_near_origin", "A position is within a degree of 0,0, in the open sea. Give the real one.")
    static let pointNearPole: Code = .error(
        "point_near_pole", "A position is within a degree of a pole. Check that latitude and longitude are not swapped."
    )
}

extension Coordinate {
    var isNearOrigin: Bool { abs(latitude) <= 1 && abs(longitude) <= 1 }
    var isNearPole: Bool { abs(latitude) >= 89 }
}

extension WrittenRow {
    /// Reports a field that this row needs, though others of its file may leave it blank.
    func require(_ field: FieldName, reportingTo found: Tally) {
        guard !has(field) else { return }
        found.add(at: spot(field), ["filename": table.fileName, "csvRowNumber": line, "fieldName": field.name])
    }
}
