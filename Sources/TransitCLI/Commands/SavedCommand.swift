import TransitKit

enum SavedCommand: Command {
    static let name: String = "saved"

    static var usage: Usage {
        Usage(
            summary: "List the saved stops",
            options: [.failIfEmpty],
            formats: Format.allCases,
            examples: [Example("saved | jq '.[] | select(.missing)'", "Those that a new feed has dropped")])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        try context.write(context.database.savedStops(), as: .savedStops)
    }
}
