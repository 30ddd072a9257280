import TransitKit
import TransitLayouts
import TransitRendering

extension Option {
    static let scenario: Option = Option(
        "scenario", "FILE", "Answer as if the edits in this JSON file were made; nothing is stored", completion: .files)
    static let compare: Option = Option(
        "compare", "With --scenario or --observed, give each figure with its _before and its _change"
    ).onlyOnCommandLine
    static let weight: Option = Option(
        "weight", "COLUMN", "With --compare, add the mean by this column of the origins, and how many gain and lose")
    static let summary: Option = Option("summary", "With --weight, give only those figures").onlyOnCommandLine
}

extension Context {
    /// Writes statistics, or with `--compare` those of both sides. Returns the rows of the later side.
    @discardableResult
    func write<Row: Equatable>(
        _ query: StatsQuery, by ask: @escaping @Sendable (TransitDatabase, StatsQuery) throws -> Answer<Row>,
        changesFirst: Bool = false, as layout: ([Row]) throws -> Layout<Row>
    ) throws -> [Row] {
        guard let comparison = try comparison() else {
            let answer = try ask(database, query)
            try write(answer, as: layout(answer.rows))
            return answer.rows
        }
        var whole = query
        whole.limit = nil
        var answer = try comparison.stats(whole, ask: ask)
        if changesFirst, isForPeople {
            answer.rows = answer.rows.filter { $0.before != $0.after } + answer.rows.filter { $0.before == $0.after }
        }
        try write(answer, as: layout(answer.rows.map { $0.either }).compared())
        return answer.rows.compactMap { $0.after }
    }

    /// Writes a compared matrix. Weighted figures stand under a table or in a map's caption, and beside data are a note.
    func stream<Row>(
        comparing layout: (MatrixSummary) -> Layout<Row>, onlySummary: Bool,
        from produce: (_ emit: (Compared<Row>) throws -> Void) throws -> ComparedMatrixSummary
    ) throws -> MatrixSummary {
        guard !onlySummary else {
            guard !format.isMap else { throw UsageError("--\(Option.summary.name) has nothing to draw") }
            let outcome = try produce { _ in }
            try write(outcome.changes, as: .weightedChanges)
            return outcome.matrix
        }
        let outcome = try stream(
            captioned: { layout($0.matrix).compared(remark: $0.changes.first?.sentence) },
            startingWith: ComparedMatrixSummary(matrix: MatrixSummary()), from: produce)
        guard [.table, .markdown].contains(format), !outcome.changes.isEmpty else {
            for change in outcome.changes { try note(change.sentence) }
            return outcome.matrix
        }
        try show([TextLine("")])
        var writer = Presentation(format, on: terminal).writer(for: .weightedChanges, to: output)
        for change in outcome.changes { try writer.write(change) }
        try writer.finish()
        return outcome.matrix
    }
}
