/// Gives each note of a timetable a letter.
struct Footnotes {
    /// Without those that pass for digits.
    private static let letters: [Character] = Array("abcdefghkmnprstuvwxyz")

    private(set) var all: [(mark: String, text: String)] = []

    mutating func mark(for text: String) -> String {
        if let known = all.first(where: { $0.text == text }) { return known.mark }
        let (round, place) = all.count.quotientAndRemainder(dividingBy: Self.letters.count)
        let mark = String(Self.letters[place]) + (round == 0 ? "" : String(round))
        all.append((mark, text))
        return mark
    }
}
