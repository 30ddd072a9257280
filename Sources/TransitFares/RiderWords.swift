import TransitModel
import TransitQuery
import TransitStore

/// Tells by their names who fares are for, where a feed does not say.
///
/// Categories of riders came late to GTFS. Many feeds still list a child's ticket as one more product for the same leg,
/// and the cheapest would then be nobody's price but a child's.
enum RiderWords {
    /// Folded.
    private static let ordinary: [Substring] = """
        adult adults regular full standard general adulte plein erwachsene adulto intero
        """.split(separator: " ")
    private static let concessions: [Substring] = """
        reduced concession concessions concessionary child children kids youth junior student students senior seniors \
        disabled disability medicare veteran veterans reduit enfant jeune etudiant aine ermassigt kinder senioren \
        reducida reducido nino estudiante estudante crianca ridotto
        """.split(separator: " ")

    static func namesConcession(_ text: String) -> Bool {
        NameFolding.words(in: text).contains { concessions.contains($0[...]) } && !namesOrdinaryRider(text)
    }

    static func namesOrdinaryRider(_ text: String) -> Bool {
        NameFolding.words(in: text).contains { ordinary.contains($0[...]) }
    }
}

extension [FareChoice] {
    /// Of categories of riders: those marked as the default, else the only one, else the adults.
    var defaults: [FareChoice] {
        if contains(where: { $0.isDefault }) { return filter { $0.isDefault } }
        return count == 1 ? self : filter { RiderWords.namesOrdinaryRider($0.name) }
    }

    /// By id, else by whole name, else by the beginnings of words. Several have one name.
    func meant(by text: String) throws -> [FareChoice] {
        let typed = NameFolding.words(in: text)
        var found = filter { $0.id == text }.flatMap { match in filter { $0.name == match.name } }
        guard !typed.isEmpty else { return found }
        if found.isEmpty { found = filter { [$0.name, $0.id].map(NameFolding.words).contains(typed) } }
        if found.isEmpty {
            found = filter { choice in
                let words = NameFolding.words(in: choice.name)
                return typed.allSatisfy { start in words.contains { $0.hasPrefix(start) } }
            }
        }
        guard found.allSatisfy({ $0.name == found[0].name }) else {
            throw TransitError(.ambiguous, "\"\(text)\" could be any of several names", advice: found.listing)
        }
        return found
    }

    fileprivate var listing: String { "Choose among: \(map(\.name).uniqued().joined(separator: "; "))." }
}

extension [[FareChoice]] {
    /// Refuses a name that is in no feed's list.
    func require(_ text: String, called noun: String) throws {
        guard try allSatisfy({ try $0.meant(by: text).isEmpty }) else { return }
        let all = flatMap { $0 }
        throw TransitError(
            .notFound, "there is no \(noun) \"\(text)\"",
            advice: all.isEmpty ? "No stored fare depends on one, so leave it out." : all.listing)
    }
}
