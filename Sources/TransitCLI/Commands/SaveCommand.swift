import TransitKit
import TransitLayouts

enum SaveCommand: Command {
    static let name: String = "save"

    static var usage: Usage {
        Usage(
            summary: "Give a stop, a place or a position a name of your own, for use as @NAME",
            discussion: [
                """
                A journey begins or ends at a place or a position, and its board has the stops within 500 m. Routes and a \
                direction narrow the name's board and alerts. Saved stops outlive every import.
                """
            ],
            operands: [
                Operand("NAME", "What to call it"),
                Operand("STOP", "A stop_id, stop_code, name, words of a name, address or LAT,LON", count: 1...Int.max),
            ],
            options: [.route, .direction, .exact, .feed],
            examples: [
                Example("save home 'u gorli'", "Then: transit departures @home"),
                Example("save commute 'u gorli' --route U1 --direction 0", "Only the trains that you take"),
                Example("save office 52.5096,13.3760", "Then: transit plan @home @office"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        let words = Array(arguments.operands.dropFirst())
        let place = Coordinate(words: words).map(JourneyPlace.point) ?? .stop(words.joined(separator: " "))
        let saved = try context.cancellableDatabase().save(
            place, as: arguments.operand, routes: arguments.texts(.route),
            direction: arguments.integer(.direction), feed: arguments.text(.feed))
        try context.write(saved, as: .savedStops)
    }
}
