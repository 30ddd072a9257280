import TransitModel

/// A BCP 47 tag such as `fr-CA`, compared without regard to case.
package struct LanguageTag: Sendable, Hashable {
    private static let chineseScripts: [Substring: Substring] = [
        "cn": "hans", "sg": "hans", "hk": "hant", "mo": "hant", "tw": "hant",
    ]

    private let subtags: [Substring]

    /// A Chinese tag gets the script that its region implies, so that `zh-TW` and `zh-Hant` find each other.
    package init(_ text: String?) {
        var subtags = (text ?? "").lowercased().split(maxSplits: 8) { $0 == "-" || $0 == "_" }
        if subtags.count > 1, subtags[0] == "zh", let script = Self.chineseScripts[subtags[1]] {
            subtags.insert(script, at: 1)
        }
        self.subtags = subtags
    }

    /// The indexes of the tags that can stand in for this one, best first.
    ///
    /// Subtags are dropped from the end: `fr-CA` takes `fr-CA`, then `fr`, then `fr-FR`. Of equals, the first wins.
    package func fallbacks(among tags: [LanguageTag]) -> [Int] {
        subtags.indices.reversed().flatMap { last -> [Int] in
            let related = tags.indices.filter { tags[$0].subtags.starts(with: subtags[...last]) }
            return related.filter { tags[$0].subtags.count == last + 1 } + related
        }.uniqued()
    }
}
