import TransitKit
import TransitLayouts

enum NoticesCommand: Command {
    static let name: String = "notices"

    static var usage: Usage {
        Usage(
            summary: "Show what an import skipped, repaired or found doubtful",
            discussion: ["Each kind of fault in each file is one notice, with a count and its first five places."],
            options: [.limit, .feed, .failIfEmpty],
            examples: [
                Example("notices", "List the notices of all feeds"),
                Example("notices | jq '.[] | select(.severity == \"skipped\")'", "See which rows were left out"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        try context.write(context.database.notices(feed: arguments.text(.feed)), as: .notices)
    }
}
