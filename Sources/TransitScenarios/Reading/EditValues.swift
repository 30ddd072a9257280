import TransitModel
import TransitQuery
import TransitSQLite

/// The values that one edit gives, by key. Each is nil or empty where its key is left out, and an error names the key.
struct EditValues {
    private static let headways: ClosedRange<Int> = 30...Gregorian.secondsPerDay
    private static let latestSeconds: Int = 2 * Gregorian.secondsPerDay
    private static let weekdaySets: [String: Int] = ["daily": 0x7F, "weekday": 0x1F, "weekend": 0x60]

    private let node: JSONNode

    init(_ node: JSONNode, keys: [String]) throws {
        guard node.isObject else {
            throw TransitError(
                .invalidInput, "it takes keys and values in { }",
                advice: "Its keys are \(keys.joined(separator: ", ")).")
        }
        if let unknown = node.children.first(where: { !(keys + ["note"]).contains($0.key ?? "") }) {
            throw Self.unknown(unknown.key, among: keys, "key")
        }
        if let key = node.repeatedKey {
            throw TransitError(
                .invalidInput, "\"\(key)\" is given twice", advice: "Give it once. Names can be a list in [ ].")
        }
        self.node = node
    }

    static func unknown(_ key: String?, among known: [String], _ noun: String) -> TransitError {
        let typed = (key ?? "").lowercased()
        let close = known.first { EditDistance.between($0, typed) <= 2 || typed.count > 3 && $0.hasPrefix(typed) }
        return TransitError(
            .invalidInput, "unknown \(noun) \"\(key ?? "")\"",
            advice: (close.map { ["Did you mean \"\($0)\"?"] } ?? []) + [
                "Choose from \(known.joined(separator: ", "))."
            ])
    }

    static func missing(_ key: String, as example: String) -> TransitError {
        TransitError(.invalidInput, "\"\(key)\" is missing", advice: "Add it, as in \"\(key)\": \(example).")
    }

    /// A list, or one value in its place.
    func list<Value>(_ key: String, of read: (JSONNode) throws -> Value) throws -> [Value] {
        guard let value = node[key] else { return [] }
        return try TransitError.about(key: key, as: .invalidInput) {
            guard value.items?.isEmpty != true else { throw TransitError(.invalidInput, "the list is empty") }
            return try (value.items ?? [value]).map(read)
        }
    }

    func value<Value>(_ key: String, by parse: (String) throws -> Value) throws -> Value? {
        try TransitError.about(key: key, as: .invalidInput) { try node[key].map { try parse($0.typedText()) } }
    }

    func text(_ key: String) throws -> String? {
        try value(key) { $0 }
    }

    func texts(_ key: String) throws -> [String] {
        try list(key) { try $0.typedText() }
    }

    func number(_ key: String, in range: ClosedRange<Double>) throws -> Double? {
        try value(key) { text in
            guard let number = Notation.number(text[...]), range.contains(number) else {
                throw TransitError(
                    .invalidInput, "\(text) is not a number from \(range.lowerBound) to \(range.upperBound)")
            }
            return number
        }
    }

    func direction() throws -> Int? {
        try value("direction") { text in
            guard let direction = Int(text), (0...1).contains(direction) else {
                throw TransitError(.invalidInput, "\(text) is neither 0 nor 1")
            }
            return direction
        }
    }

    /// The seconds of `every`, which has to be there. A bare number is minutes.
    func headway() throws -> Int {
        let seconds = try value("every") { text in
            var scanner = TextScanner(text.lowercased())
            guard let seconds = scanner.duration(), scanner.isAtEnd, Self.headways.contains(seconds) else {
                throw TransitError(
                    .invalidInput, "\"\(text)\" is not a duration from 30s to 24h",
                    advice: "Write it as 90s, 7.5m or 1h.")
            }
            return seconds
        }
        guard let seconds else { throw Self.missing("every", as: "\"10m\"") }
        return seconds
    }

    func window() throws -> TimeWindow? {
        try value("between") { text in
            let window = try TimeWindow(parsing: text)
            guard window.seconds.upperBound <= Self.latestSeconds, window.seconds.count <= Gregorian.secondsPerDay
            else {
                throw TransitError(.invalidInput, "\"\(text)\" lasts more than a day, or ends after 48:00")
            }
            return window
        }
    }

    /// The `days`, as the bits of a `ServiceCalendar`.
    func weekdays() throws -> Int? {
        let sets = try list("days") { try $0.typedText().split(separator: ",").map(Self.weekdays(in:)) }
        return sets.isEmpty ? nil : sets.joined().reduce(0, |)
    }

    private static func weekdays(in part: Substring) throws -> Int {
        let text = part.lowercased().filter { $0 != " " }
        if let set = weekdaySets[text.hasSuffix("s") ? String(text.dropLast()) : text] { return set }
        let ends = text.split(omittingEmptySubsequences: false) { $0 == "-" || $0 == "–" }.map { word in
            Gregorian.weekdayNames.firstIndex { word.count >= 2 && "\($0.lowercased())s".hasPrefix(word) }
        }
        guard ends.count <= 2, let first = ends[0], let last = ends[ends.count - 1] else {
            throw TransitError(
                .invalidInput, "\"\(part)\" names no days of the week",
                advice: "Write them as mon-fri, sat,sun or daily.")
        }
        return (first...first + (last - first + 7) % 7).reduce(0) { $0 | 1 << ($1 % 7) }
    }
}

extension JSONNode {
    /// A text or a number, which is not blank.
    func typedText() throws -> String {
        guard let text, text.contains(where: { !$0.isWhitespace && $0 != "," }) else {
            throw TransitError(.invalidInput, "it takes a text or a number that is not blank")
        }
        return text
    }
}

extension TransitError {
    /// Has an error in `body` say which part of a scenario it is about.
    static func about<Value>(_ subject: String, as code: Code? = nil, _ body: () throws -> Value) throws -> Value {
        do {
            return try body()
        } catch let error as TransitError {
            throw error.prefixed(with: subject, as: code)
        }
    }

    static func about<Value>(key: String, as code: Code? = nil, _ body: () throws -> Value) throws -> Value {
        try about("\"\(key)\"", as: code, body)
    }

    func prefixed(with subject: String, as newCode: Code? = nil) -> TransitError {
        var error = TransitError(
            newCode ?? code, "\(subject): \(message)", advice: advice, candidates: candidates, places: places)
        error.question = question
        return error
    }
}
