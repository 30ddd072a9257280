/// A parsed command line. A value that cannot be read as the type asked for is a `UsageError`.
struct Arguments {
    /// As many as the command's `Usage` allows.
    var operands: [String] = []
    var options: [(name: String, value: String)] = []

    /// The first operand, for a command that requires one.
    var operand: String { operands.first ?? "" }

    func has(_ option: Option) -> Bool {
        options.contains { $0.name == option.name }
    }

    /// An option given without its optional value has the empty text.
    func text(_ option: Option) -> String? {
        options.last { $0.name == option.name }?.value
    }

    func texts(_ option: Option) -> [String] {
        options.filter { $0.name == option.name }.map { $0.value }
    }

    /// Reads an option with `parse`. Where that gives nil, the error says that the option takes `expected`.
    func value<Value>(_ option: Option, expected: @autoclosure () -> String, parse: (String) -> Value?) throws -> Value?
    {
        guard let text = text(option) else { return nil }
        guard let value = parse(text) else { throw UsageError("--\(option.name) takes \(expected()), not '\(text)'") }
        return value
    }

    func integer(_ option: Option, in range: ClosedRange<Int> = 0...Int.max) throws -> Int? {
        let end = range.upperBound == .max ? "up" : "to \(range.upperBound)"
        return try value(option, expected: "a whole number from \(range.lowerBound) \(end)") {
            Int($0).flatMap { range.contains($0) ? $0 : nil }
        }
    }

    /// Fails if `option` is given together with one of `others`.
    func forbid(_ option: Option, with others: Option...) throws {
        guard has(option), let other = others.first(where: has) else { return }
        throw UsageError("--\(option.name) cannot be used with --\(other.name)")
    }

    /// Fails if `option` is given without `other`.
    func require(_ other: Option, for option: Option) throws {
        if has(option) && !has(other) { throw UsageError("--\(option.name) needs \(other.synopsis)") }
    }
}
