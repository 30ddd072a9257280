/// Reads short ASCII notations from left to right. A read that fails consumes nothing.
package struct TextScanner {
    private var rest: ArraySlice<UInt8>

    package init(_ text: String) {
        rest = ArraySlice(text.utf8)
    }

    init(bytes: ArraySlice<UInt8>) {
        rest = bytes
    }

    package var isAtEnd: Bool { rest.isEmpty }

    /// Consumes `word` if it comes next.
    package mutating func skip(_ word: String) -> Bool {
        guard rest.starts(with: word.utf8) else { return false }
        rest.removeFirst(word.utf8.count)
        return true
    }

    /// Consumes bytes for as long as they pass the test, and returns how many did.
    @discardableResult
    package mutating func skip(while passes: (Unicode.Scalar) -> Bool) -> Int {
        let count = rest.prefix { passes(Unicode.Scalar($0)) }.count
        rest.removeFirst(count)
        return count
    }

    /// Reads an unsigned number, taking as many digits as `digits` allows, which is at most 18.
    mutating func number(digits: ClosedRange<Int>) -> Int? {
        let run = rest.prefix(digits.upperBound).prefix { $0.isDigit }
        guard digits.contains(run.count) else { return nil }
        rest.removeFirst(run.count)
        return run.reduce(0) { $0 * 10 + Int($1 - UInt8(ascii: "0")) }
    }

    /// Reads an unsigned number that may have a fraction.
    package mutating func decimal() -> Double? {
        let run = rest.prefix { $0.isDigit || $0 == UInt8(ascii: ".") }
        guard let value = Double(String(decoding: run, as: UTF8.self)), value.isFinite else { return nil }
        rest.removeFirst(run.count)
        return value
    }

    /// Reads the first of the units whose name comes next, after any one space, and gives its size.
    package mutating func unit(among units: [(name: String, size: Double)]) -> Double? {
        var ahead = self
        _ = ahead.skip(" ")
        guard let unit = units.first(where: { ahead.skip($0.name) }) else { return nil }
        self = ahead
        return unit.size
    }

    /// Reads `YYYY-MM-DD` or `YYYYMMDD`.
    mutating func date() -> CivilDate? {
        var ahead = self
        guard let year = ahead.number(digits: 4...4) else { return nil }
        let hasDashes = ahead.skip("-")
        guard let month = ahead.number(digits: 2...2), ahead.skip("-") == hasDashes,
            let day = ahead.number(digits: 2...2), let date = CivilDate(year: year, month: month, day: day)
        else { return nil }
        self = ahead
        return date
    }
}
