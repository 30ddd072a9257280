/// Numbers, durations and distances as people type them.
enum Quantity {
    private static let secondsPerUnit: [(name: String, size: Double)] = [
        ("d", 86_400), ("h", 3600), ("m", 60), ("min", 60), ("s", 1),
    ]
    private static let metresPerUnit: [(name: String, size: Double)] = [
        ("", 1), ("m", 1), ("km", 1000), ("mi", 1609.344),
    ]

    /// A finite decimal number. `Double.init` alone would also take `nan` and `0x10`.
    static func number(_ text: String) -> Double? {
        guard text.utf8.allSatisfy({ $0.isDigit || "+-.eE".utf8.contains($0) }) else { return nil }
        return Double(text).flatMap { $0.isFinite ? $0 : nil }
    }

    /// `90s`, `20m`, `1h30m`, `2d`, or a bare number of minutes.
    static func seconds(_ text: String) -> Int? {
        guard let terms = terms(of: text) else { return nil }
        var total = 0.0
        for term in terms {
            let name = terms.count == 1 && term.unit.isEmpty ? "m" : term.unit
            guard let unit = secondsPerUnit.first(where: { $0.name == name }) else { return nil }
            total += term.amount * unit.size
        }
        // The bound leaves room to add the duration to any time.
        return total < 1e15 ? Int(total.rounded()) : nil
    }

    /// `500m`, `1.5km`, `0.5mi`, or a bare number of metres.
    static func metres(_ text: String) -> Double? {
        guard let terms = terms(of: text), terms.count == 1,
            let unit = metresPerUnit.first(where: { $0.name == terms[0].unit })
        else { return nil }
        let metres = terms[0].amount * unit.size
        return metres.isFinite ? metres : nil
    }

    /// The numbers in a text such as `40.75, -73.98`.
    static func numbers(_ text: String) -> [Double]? {
        let parts = text.split { $0 == "," || $0 == " " }
        let numbers = parts.compactMap { number(String($0)) }
        return numbers.count == parts.count ? numbers : nil
    }

    private static func terms(of text: String) -> [(amount: Double, unit: String)]? {
        var terms: [(amount: Double, unit: String)] = []
        var rest = text.utf8[...]
        while !rest.isEmpty {
            let digits = rest.prefix { $0.isDigit || $0 == UInt8(ascii: ".") }
            let unit = rest[digits.endIndex...].prefix { !$0.isDigit }
            guard let amount = Double(String(decoding: digits, as: UTF8.self)) else { return nil }
            let letters = unit.filter { $0 != UInt8(ascii: " ") }
            terms.append((amount, String(decoding: letters, as: UTF8.self).lowercased()))
            rest = rest[unit.endIndex...]
        }
        return terms.isEmpty ? nil : terms
    }
}
