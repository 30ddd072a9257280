import TransitKit
import TransitLayouts

enum FeedsCommand: Command {
    static let name: String = "feeds"

    static var usage: Usage {
        Usage(
            summary: "Describe the stored feeds",
            options: [.limit, .feed, .failIfEmpty],
            examples: [
                Example("feeds", "Each feed's agencies, dates and size"),
                Example("feeds | jq -r '.[] | select(.expired).feed'", "Those that need a new import"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        try context.write(context.database.feeds(named: arguments.text(.feed)), as: .feeds)
    }
}
