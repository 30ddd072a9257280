import TransitKit
import TransitLayouts

enum CompactCommand: Command {
    static let name: String = "compact"

    private static let output: Option = Option(
        "output", "PATH", "Write a copy to ship inside an app", completion: .files)
    private static let force: Option = Option("force", "Overwrite the file at --output")

    static var usage: Usage {
        Usage(
            summary: "Give unused space back, or write a copy to ship",
            discussion: [
                "The copy has feeds and streets only: no saved stops, tables of your own, source paths or URLs."
            ],
            options: [output, force],
            examples: [
                Example("compact", "Shrink the database after removing a feed"),
                Example("compact --output app/transit.db", "Prepare a database for an app"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        try arguments.require(output, for: force)
        let summary = try context.cancellableDatabase().compact(
            output: arguments.text(output), force: arguments.has(force))
        try context.write(one: summary, as: .compactSummary)
    }
}
