import TransitKit
import TransitLayouts
import TransitRendering
import TransitServer
import TransitSystem

/// What a running command has to work with: its database, its output and its cancellation.
struct Context {
    let output: Output
    let terminal: Terminal
    let format: Format
    /// How names are read, with the answers to any questions about them so far.
    var settings: QuerySettings {
        didSet { database = database.with(settings: settings) }
    }
    /// For a command that only reads, which a signal may end at any moment. Its queries share one connection.
    private(set) var database: TransitDatabase
    /// The database as it is stored, where `database` is what a scenario has made of it.
    private(set) var stored: TransitDatabase?
    /// Nil unless the command answers a request to `serve`.
    let exchange: Exchange?
    private let arguments: Arguments

    init(_ arguments: Arguments, output: Output, isImport: Bool = false) throws {
        self.arguments = arguments
        self.output = output
        exchange = nil
        let settings = arguments.settings { Console.noteOnce($0) }
        self.settings = settings
        database = TransitDatabase(path: try arguments.databasePath(isImport: isImport), settings: settings)
            .with(replay: arguments.replay)
        terminal = Terminal(.output)
        format = arguments.format ?? (terminal.isInteractive ? .table : .json)
    }

    /// A request is answered as a pipe would be. `onNote` may be called from any thread.
    init(_ arguments: Arguments, answering exchange: Exchange, onNote: @escaping @Sendable (String) -> Void) {
        self.arguments = arguments
        self.exchange = exchange
        output = exchange.output
        var settings = arguments.settings(onNote: onNote)
        settings.historyPath = exchange.database.settings.historyPath
        self.settings = settings
        database = exchange.database.with(settings: settings).with(replay: arguments.replay)
        terminal = .plain
        format = arguments.format ?? .json
    }

    var databasePath: String { database.path }
    /// Whether the answers are of what ran, whose rows have the fields of live data.
    var isObserved: Bool { database.replay == .observed }

    /// Runs a command, on the database as any `--scenario` leaves it. That is a copy, which a signal must not strand.
    func run(_ command: any Command.Type) throws {
        try arguments.forbid(.observed, with: .scenario, RealtimeSources.source, Watch.option)
        guard let path = arguments.text(.scenario) else { return try command.run(arguments, in: self) }
        let scenario = try Scenario(contentsOfFile: path)
        defer { try? resumeSignals() }
        var changed = self
        changed.stored = database
        changed.database = try cancellableDatabase().with(scenario: scenario)
        try command.run(arguments, in: changed)
    }

    /// The two sides that `--compare` asks for. Nil without it.
    func comparison() throws -> Comparison? {
        guard arguments.has(.compare) else { return nil }
        guard let before = isObserved ? database.with(replay: .planned) : stored else {
            throw UsageError(
                "--\(Option.compare.name) needs \(Option.scenario.synopsis) or \(Option.observed.synopsis)")
        }
        return Comparison(before: before, after: database)
    }

    /// Whether the output is laid out for people, who are better served by fewer rows than by every one.
    var isForPeople: Bool { [.table, .markdown, .line].contains(format) && !arguments.has(.fields) }

    /// For a command that must clean up after a signal. See `deferSignals`.
    func cancellableDatabase() -> TransitDatabase {
        database.with(cancellation: deferSignals())
    }

    /// From here on SIGINT and SIGTERM only raise the flag returned, which the command must poll.
    ///
    /// In a request it is that request's flag, and signals are the server's business.
    func deferSignals() -> Cancellation {
        exchange?.database.cancellation ?? Interruption.deferExit()
    }

    /// Undoes `deferSignals`, once nothing is left to clean up.
    func resumeSignals() throws {
        if exchange == nil, stored == nil { try Interruption.resumeExit() }
    }

    /// Writes a message on standard error, after the output so far.
    func note(_ text: String) throws {
        try output.flush()
        Console.note(text)
    }

    /// Writes lines of the command's own drawing.
    func show(_ lines: [TextLine]) throws {
        for line in lines { try output.append(line, on: terminal) }
    }

    /// Writes rows as `produce` hands them over, in the format asked for. Returns what `produce` returns.
    func stream<Row, Outcome>(
        _ layout: Layout<Row>, from produce: (_ emit: (Row) throws -> Void) throws -> Outcome
    ) throws -> Outcome {
        var writer = presentation.writer(for: try chosen(from: layout), to: output)
        let outcome = try produce { row in
            try exchange?.countRow()
            try writer.write(row)
            try output.flushIfFull()
        }
        try writer.finish()
        return outcome
    }

    /// The same, where a map's captions depend on how the rows end. For a map they wait for that.
    func stream<Row, Outcome>(
        captioned layout: (Outcome) -> Layout<Row>, startingWith blank: Outcome,
        from produce: (_ emit: (Row) throws -> Void) throws -> Outcome
    ) throws -> Outcome {
        guard format.isMap else { return try stream(layout(blank), from: produce) }
        var rows: [Row] = []
        let outcome = try produce { rows.append($0) }
        try write(rows, as: layout(outcome))
        return outcome
    }

    /// Writes a query's rows, up to any `--limit`, and then what it has to say about those that are missing.
    func write<Row>(_ answer: Answer<Row>, as layout: Layout<Row>) throws {
        let rows = try answer.rows.prefix(arguments.rowLimit())
        try write(rows, as: layout)
        try conclude(AnswerSummary(rowCount: rows.count, isTruncated: answer.isTruncated, hint: answer.hint))
    }

    func write<Row>(_ rows: some Sequence<Row>, as layout: Layout<Row>) throws {
        try stream(layout) { emit in
            for row in rows { try emit(row) }
        }
    }

    /// Says why there were no rows, or that a default limit cut some off. A limit that the user gave needs no note.
    func conclude(_ summary: AnswerSummary) throws {
        for hint in Wording.hints(summary.hint) { try note(hint) }
        if summary.rowCount == 0, arguments.has(.failIfEmpty) { throw NoRows() }
        guard summary.isTruncated, !arguments.has(.limit), format != .line else { return }
        try note("These are the first \(summary.rowCount) rows. Use --limit N for more, or --limit 0 for all.")
    }

    /// Writes the one result of a command. As JSON it is an object, not an array.
    func write<Row>(one row: Row, as layout: Layout<Row>) throws {
        guard format == .json else { return try write([row], as: layout) }
        var writer = JSONWriter(try chosen(from: layout), framing: .objectPerLine, to: output)
        writer.write(row)
    }

    /// The layout with only the fields that `--fields` names.
    func chosen<Row>(from layout: Layout<Row>) throws -> Layout<Row> {
        guard let names = try arguments.fieldNames() else { return layout }
        let known = layout.fields.map(\.name)
        if let unknown = names.first(where: { !known.contains($0) }) {
            throw UsageError.unknownField(unknown, among: known)
        }
        return layout.selecting(names)
    }

    private var presentation: Presentation {
        var presentation = Presentation(format, on: terminal)
        presentation.title = arguments.text(.title)
        presentation.backdrop = { [database] box, width in
            // Two feeds can be compared with no database.
            guard FileSystem.item(at: database.path) != nil else { return MapBackdrop() }
            return MapBackdrop(try database.backdrop(BackdropQuery(in: box, width: width)).rows)
        }
        presentation.guardsFormulas = !arguments.has(.raw)
        if arguments.has(.limit) { presentation.mostRowsInLine = .max }
        return presentation
    }
}

extension Arguments {
    fileprivate func settings(onNote: @escaping @Sendable (String) -> Void) -> QuerySettings {
        var settings = QuerySettings(matchesNamesExactly: has(.exact), language: text(.language), onNote: onNote)
        settings.historyPath = text(.history)
        return settings
    }

    fileprivate var replay: Replay? { has(.observed) ? .observed : nil }
}
