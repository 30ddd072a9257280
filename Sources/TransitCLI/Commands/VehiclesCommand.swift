import TransitKit
import TransitLayouts
import TransitRendering

enum VehiclesCommand: Command {
    static let name: String = "vehicles"

    static var usage: Usage {
        Usage(
            summary: "List where the vehicles are",
            discussion: ["They come by route, or nearest first with --near."],
            operands: [Operand("ROUTE", for: .route)],
            options: RealtimeSources.options(.essential) + [
                .route, .near, .radius, .at.with(help: "The time that the snapshot should be from (default: now)"),
                .limit, Watch.option, .language, .feed, .failIfEmpty,
            ],
            formats: Format.allCases,
            examples: [
                Example("vehicles --realtime https://example.org/vehicles.pb --route M29 --watch", "Follow a route"),
                Example("vehicles --realtime vehicles.pb --near 52.4992,13.4182 --radius 2km", "Those around a point"),
                Example("vehicles --realtime vehicles.pb --format geojson", "The whole fleet, for a map"),
            ])
    }

    static func run(_ arguments: Arguments, in context: Context) throws {
        try arguments.require(.near, for: .radius)
        try arguments.forbid(.at, with: Watch.option)
        var query = VehicleQuery(
            routes: arguments.texts(.route), near: try arguments.coordinate(.near), radius: try arguments.radius())
        query.at = try arguments.moment()
        query.limit = try arguments.integer(.limit)
        query.feed = arguments.text(.feed)
        let layout = Layout.vehicles(withDistance: query.center != nil, on: context.terminal)
        let sources = try RealtimeSources.required(by: arguments, in: context) { $0.hasVehicles }
        try context.answer(from: sources, watch: Watch(arguments, in: context)) {
            database, messages, _ in (try database.vehicles(query, realtime: messages), layout)
        }
    }
}
