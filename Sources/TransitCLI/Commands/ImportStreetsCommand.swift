import TransitKit
import TransitLayouts

enum ImportStreetsCommand: Command {
    static let name: String = "import-streets"

    static var usage: Usage {
        Usage(
            summary: "Import streets for walks, and addresses and landmarks, from OpenStreetMap",
            discussion: [
                """
                It keeps the ways and places within 3 km of a stored stop, so import the feeds first. They \
                replace the stored ones only in the area that the extracts cover. After a failure or Ctrl-C the \
                database is as it was.
                """
            ],
            operands: [
                Operand("FILE", "An OpenStreetMap extract, ending in .osm.pbf", count: 1...Int.max, completion: .files)
            ],
            options: [.progress],
            examples: [
                Example("import-streets berlin-latest.osm.pbf", "Make walks follow Berlin's streets"),
                Example("import-streets berlin.osm.pbf hamburg.osm.pbf", "Cover the feeds of two cities"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        let streets = try ProgressReporter.showing(arguments) {
            try context.cancellableDatabase().importStreets(from: arguments.operands, progress: $0.update)
        }
        try context.write(one: streets, as: .streets)
    }
}
