extension String {
    /// The text as one word of a command that a message suggests, so that pasting it runs nothing from a feed.
    package var shellWord: String {
        let isPlain = unicodeScalars.allSatisfy {
            $0.properties.isAlphabetic || ("0"..."9").contains($0) || "_-+./:@,".unicodeScalars.contains($0)
        }
        guard isEmpty || !isPlain else { return self }
        return "'\(unicodeScalars.map { $0 == "'" ? #"'\''"# : String($0) }.joined())'"
    }
}
