import TransitModel
import TransitStore

/// A house number, in the form that makes `14-01` the same as `14 1`, and `90-B` as `90b`.
struct HouseNumber: Equatable {
    private var numbers: [Int] = []
    private var letters: [UInt8] = []

    init(folded words: some Sequence<String>) {
        for word in words {
            var rest = word.utf8[...]
            while !rest.isEmpty {
                let (number, after) = Self.firstNumber(in: rest)
                letters += rest.prefix { !$0.isDigit }
                guard let number else { break }
                numbers.append(number)
                // It keeps 18A-5 apart from 18-5A.
                letters.append(UInt8(ascii: "#"))
                rest = after
            }
        }
    }

    /// The houses that have this number, or else the one nearest to it, and how far its first number is off.
    func nearest(among houses: [House]) -> (houses: [House], isExact: Bool, gap: Int) {
        // Only the first number of most is ever read.
        let gaps = houses.map { house -> Int in
            let first = Self.firstNumber(in: house.number.utf8[...]).number
            guard let first, let wanted = numbers.first else { return first == numbers.first ? 0 : .max }
            return abs(first - wanted)
        }
        guard let least = gaps.min(), least < .max else { return ([], false, .max) }
        let close = houses.indices.filter { gaps[$0] == least }.map {
            (house: houses[$0], number: HouseNumber(folded: NameFolding.words(in: houses[$0].number)))
        }
        let exact = close.filter { $0.number == self }
        guard exact.isEmpty else { return (exact.map(\.house), true, 0) }
        let ordered = close.sorted(byKey: { $0.number.distance(to: self) }, using: <)
        return (ordered.prefix(1).map(\.house), false, least)
    }

    /// Between two whose first numbers are equally far from the one wanted.
    private func distance(to wanted: HouseNumber) -> (Int, Int, Int) {
        let (first, wantedFirst) = (numbers.first ?? 0, wanted.numbers.first ?? 0)
        let (second, wantedSecond) = (numbers.dropFirst().first ?? 0, wanted.numbers.dropFirst().first ?? 0)
        // Where houses are numbered by block, the last house of the block before is the nearest.
        let gap = first == wantedFirst ? abs(second - wantedSecond) : first < wantedFirst ? -second : second
        return (letters == wanted.letters ? 0 : 1, gap, letters.count)
    }

    /// A number of many digits stops growing, so that no sum overflows.
    private static func firstNumber(in text: Substring.UTF8View) -> (number: Int?, after: Substring.UTF8View) {
        let rest = text.drop { !$0.isDigit }
        let digits = rest.prefix(while: \.isDigit)
        let number = digits.reduce(0) { min($0 * 10 + Int($1 - UInt8(ascii: "0")), 1 << 40) }
        return (digits.isEmpty ? nil : number, rest[digits.endIndex...])
    }
}
