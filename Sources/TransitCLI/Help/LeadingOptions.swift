import TransitRendering

/// What a shell has to know of the options that stand before the command's name.
enum LeadingOptions {
    /// The ones to offer there.
    static var offered: [Option] { [.database, .user, .format(among: Format.allCases), .json] }

    /// Every other option of any command, once each. They are allowed there too.
    static var others: [Option] {
        var seen = Set((offered + [.help]).map(\.name))
        return CommandList.all.flatMap { $0.usage.allOptions }.filter { seen.insert($0.name).inserted }
    }

    /// The spellings after which the next word is a value, even if it is also a command's name.
    static var takingValues: [String] {
        (offered + others).filter(\.requiresValue).map { "--\($0.name)" }
    }
}
