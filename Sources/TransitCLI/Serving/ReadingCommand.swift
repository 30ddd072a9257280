import TransitKit
import TransitLayouts
import TransitRendering
import TransitServer

/// A command that only reads what is stored, whatever its arguments. `serve` answers these, and no others.
protocol ReadingCommand: Command {
    /// The kinds of row that it writes, for `/openapi.json`.
    static var rowKinds: [DatumKind] { get }
    /// For the parameters that may name a file, by name: what a request may give in place of one.
    static var inPlaceOfFiles: [String: Parameter.Values] { get }
}

extension ReadingCommand {
    static var inPlaceOfFiles: [String: Parameter.Values] { [:] }
}

extension FieldList {
    /// An object that may have any of them, extras included.
    var kind: DatumKind { .object(all.map { ($0.name, $0.kind) }) }
}

extension AlertsCommand: ReadingCommand {
    static var rowKinds: [DatumKind] { [Alert.fields.kind] }
}

extension BackdropCommand: ReadingCommand {
    static var rowKinds: [DatumKind] { [BackdropFeature.fields.kind] }
}

extension CalendarCommand: ReadingCommand {
    static var rowKinds: [DatumKind] { [CalendarDay.fields.kind] }
}

extension DeparturesCommand: ReadingCommand {
    static var rowKinds: [DatumKind] { [Live<Departure>.fields.kind] }
}

extension DiffCommand: ReadingCommand {
    static var rowKinds: [DatumKind] {
        [
            RouteChange.fields.kind, StopChange.fields.kind, TripChange.fields.kind, DateChange.fields.kind,
            RuleChange.fields.kind, NetworkChange.fields.kind,
        ]
    }
    static var inPlaceOfFiles: [String: Parameter.Values] { ["old": .onlyFeeds, "new": .onlyFeeds] }
}

extension FeedsCommand: ReadingCommand {
    static var rowKinds: [DatumKind] { [Feed.fields.kind] }
}

extension MatrixCommand: ReadingCommand {
    static var rowKinds: [DatumKind] { [TravelTime.fields.kind] }
    static var inPlaceOfFiles: [String: Parameter.Values] {
        ["from": .onlyWords(["stops"]), "to": .onlyWords(["stops"])]
    }
}

extension NoticesCommand: ReadingCommand {
    static var rowKinds: [DatumKind] { [Notice.fields.kind] }
}

extension PlanCommand: ReadingCommand {
    static var rowKinds: [DatumKind] { [Journey.fields.kind, FieldList(Layout.legs(on: .plain).fields).kind] }
}

extension ReachCommand: ReadingCommand {
    static var rowKinds: [DatumKind] { [ReachedStop.fields.kind, Isochrone.fields.kind] }
}

extension RoutesCommand: ReadingCommand {
    static var rowKinds: [DatumKind] { [Route.fields.kind] }
}

extension SavedCommand: ReadingCommand {
    static var rowKinds: [DatumKind] { [SavedStop.fields.kind] }
}

extension SchemaCommand: ReadingCommand {
    static var rowKinds: [DatumKind] { [SchemaColumn.fields.kind] }
}

extension SearchCommand: ReadingCommand {
    static var rowKinds: [DatumKind] { [Stop.fields.kind] }
}

extension StatsCommand: ReadingCommand {
    static var rowKinds: [DatumKind] {
        [RouteStats.fields.kind, StopStats.fields.kind, SegmentStats.fields.kind]
            + [nil, .hour, .agency, .mode].map { NetworkStats.fields(by: $0).kind }
    }
}

extension StopsCommand: ReadingCommand {
    static var rowKinds: [DatumKind] { [Stop.fields.kind] }
}

extension StopsInCommand: ReadingCommand {
    static var rowKinds: [DatumKind] { [Stop.fields.kind] }
}

extension StopsNearCommand: ReadingCommand {
    static var rowKinds: [DatumKind] { [Stop.fields.kind] }
}

extension StreetsCommand: ReadingCommand {
    static var rowKinds: [DatumKind] { [Streets.fields.kind] }
}

extension TimetableCommand: ReadingCommand {
    static var rowKinds: [DatumKind] { [TripStop.fields.kind] }
}

extension TripCommand: ReadingCommand {
    static var rowKinds: [DatumKind] { [Live<TripStop>.fields.kind] }
}

extension VehiclesCommand: ReadingCommand {
    static var rowKinds: [DatumKind] { [Vehicle.fields.kind] }
}
