import TransitModel
import TransitStore

/// One way to take some typed words for a street and a house number.
struct AddressReading {
    let street: Range<Int>
    let number: Range<Int>
    /// Whether the words look like a house number. Others, such as "km 5", count only if the map has just that.
    let isPlainNumber: Bool
}

extension TypedName {
    private static let mostWordsOfANumber: Int = 4
    private static let numberSigns: [String] = ["no", "nr", "n", "nro", "num", "numero", "number"]
    private static let numberEndings: [String] = ["bis", "ter"]
    /// Between two streets they mean "and".
    private static let cornerWords: [String] = ["x", "cor", "corner", "com"]
    /// They come before the number of a flat.
    private static let unitWords: [String] = [
        "apt", "apartment", "apto", "flat", "suite", "ste", "unit", "floor", "int", "interior", "depto", "dpto", "piso",
    ]
    /// They come before a postcode.
    private static let postcodeLabels: [[String]] = [["c", "p"], ["cp"], ["cep"], ["cap"], ["plz"], ["zip"]]
    private static let shortestPostcode: Int = 4

    /// Without the "s/n" of a house that has no number, which would pass for two initials and a corner.
    init(address text: Substring) {
        let words = text.split { $0 == " " || $0 == "," }
        self.init(words.filter { !["s/n", "s/n.", "s/nº"].contains($0.lowercased()) }.joined(separator: " "))
    }

    /// Whether it is that town's name, with at most a postcode and a state's letters.
    func names(town: String) -> Bool {
        let (name, rest) = (NameFolding.words(in: town), folded.filter { !$0.utf8.contains(where: \.isDigit) })
        return !name.isEmpty && rest.starts(with: name) && rest.dropFirst(name.count).allSatisfy { $0.count <= 3 }
    }

    var mayBeAddress: Bool { addressReadings(of: words.indices).contains(where: \.isPlainNumber) }

    /// The number may come before or after the street.
    func addressReadings(of positions: Range<Int>) -> [AddressReading] {
        var readings: [AddressReading] = []
        let (start, end) = (positions.lowerBound, positions.upperBound)
        for length in stride(from: 1, through: min(Self.mostWordsOfANumber, positions.count - 1), by: 1) {
            var parts = [(start + length..<end, start..<start + length), (start..<end - length, end - length..<end)]
            if Self.numberSigns.contains(folded[end - length - 1]) {
                parts.append((start..<end - length - 1, end - length..<end))
            }
            for (street, number) in parts where mayBeStreet(street) && number.contains(where: isNumber) {
                let isPlain =
                    folded[number.lowerBound].utf8.first?.isDigit == true
                    && number.allSatisfy { isNumber(at: $0) || endsNumber(at: $0) }
                readings.append(AddressReading(street: street, number: number, isPlainNumber: isPlain))
            }
        }
        return readings
    }

    /// The ways to part some words into two streets, with or without an "and" between them.
    func cornerReadings(of positions: Range<Int>) -> [(Range<Int>, Range<Int>)] {
        positions.dropFirst().flatMap { split in
            let joinCount = (split..<positions.upperBound).prefix {
                words[$0].identity == "and" || (Self.cornerWords + WordTable.joiningLetters).contains(folded[$0])
            }.count
            return (split...split + joinCount).map { (positions.lowerBound..<split, $0..<positions.upperBound) }
        }.filter { mayBeStreet($0) && mayBeStreet($1) }
    }

    /// Without what an envelope has and the map often lacks: a flat, a postcode and a state's two letters. "Corner of"
    /// goes too. Nil where there is none of that.
    var withoutPostalWords: TypedName? {
        var dropped = words.indices.dropLast().filter { Self.unitWords.contains(folded[$0]) && words[$0 + 1].hasDigits }
            .flatMap { [$0, $0 + 1] }
        if folded.first == "corner" { dropped.append(0) }
        if let house = words.indices.first(where: isNumber) {
            var end = words.count
            for position in words.indices.dropFirst(house + 1)
            where folded[position].utf8.count >= Self.shortestPostcode && folded[position].utf8.allSatisfy(\.isDigit) {
                let label = Self.postcodeLabels.first { folded[house + 1..<position].suffix($0.count) == $0[...] }
                let start = position - (label?.count ?? 0)
                dropped += start...position
                if position == end - 1 { end = start }
            }
            // A state comes after a number, a street and a town, and so do the letters of a Dutch postcode.
            if end > 3, folded[end - 1].utf8.count == 2, !words[end - 1].hasDigits { dropped.append(end - 1) }
        }
        return dropped.isEmpty || dropped.count >= words.count ? nil : without(dropped)
    }

    /// "5th" is a street's number, and no house's.
    private func isNumber(at position: Int) -> Bool {
        words[position].hasDigits && words[position].text == folded[position]
    }

    /// The "n" of "100 n high st" is more likely the street's.
    private func endsNumber(at position: Int) -> Bool {
        (words[position].isLoneLetter && !["n", "s", "e", "w"].contains(folded[position]))
            || Self.numberEndings.contains(folded[position])
    }

    /// "Calle" alone is none, and nor is "Elm and".
    private func mayBeStreet(_ positions: Range<Int>) -> Bool {
        guard let first = words[positions].first, let last = words[positions].last, first.identity != "and",
            last.identity != "and"
        else { return false }
        return positions.count > 1 || first.role.tellsPlacesApart
    }
}
