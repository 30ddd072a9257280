import TransitKit
import TransitLayouts
import TransitRendering

enum SavedCommand: Command {
    static let name: String = "saved"

    static var usage: Usage {
        Usage(
            summary: "List the saved stops",
            options: [.limit, .feed, .failIfEmpty],
            formats: Format.allCases,
            examples: [Example("saved | jq '.[] | select(.missing)'", "Those that a new feed has dropped")])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        var answer = try context.database.savedStops()
        if let feed = arguments.text(.feed) {
            // A position with no feed holds for every one.
            let rows = answer.rows.filter { $0.feed == feed || $0.feed.isEmpty }
            answer = Answer(rows, limit: nil) { "no stop of that feed is saved" }
        }
        try context.write(answer, as: .savedStops)
    }
}
