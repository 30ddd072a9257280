import TransitModel
import TransitQuery
import TransitStore

/// A stop, with what it takes from its station.
struct RoutingStop: Sendable {
    let key: StopKey
    /// The station that it is a platform of.
    let stationKey: StopKey?
    let position: Coordinate?
    /// False for an entrance, a node or a boarding area, which no walk leads to. One at which trips call counts as a
    /// platform.
    let isListed: Bool
    /// How the stop is marked, or else its parent.
    let wheelchairAccess: StepFree
    let hasChildren: Bool
    /// Whether transfers.txt names it or its station.
    let hasRules: Bool
    let isEntrance: Bool
    let hasPathways: Bool
    /// Whether riders come to it only by a door. See `StationLoader`.
    let isIndoors: Bool

    var isInaccessibleEntrance: Bool { isEntrance && wheelchairAccess == .no }

    init(_ key: StopKey, in outlines: StopOutlineCatalog, stations: StationLoader) throws {
        let own = try outlines[key]
        let parent = try own.parentKey.map { try outlines[$0] }
        self.key = key
        position = own.position ?? (own.isEntrance ? parent?.position : nil)
        isListed = try own.isStopOrStation || outlines.isListed(key)
        // A boarding area's parent is a platform.
        stationKey = isListed ? (own.isBoardingArea ? parent?.parentKey : nil) ?? own.parentKey : nil
        wheelchairAccess = StepFree(
            code: own.wheelchairBoarding == 0 ? parent?.wheelchairBoarding : own.wheelchairBoarding)
        hasChildren = own.hasChildren
        hasRules = try own.hasRules || stationKey.map { try outlines[$0].hasRules } == true
        isEntrance = own.isEntrance
        hasPathways = try stations.hasPathways(at: key, own)
        isIndoors = try stations.isIndoors(key, own, station: stationKey)
    }
}

extension StopOutlineCatalog {
    func isListed(_ key: StopKey) throws -> Bool {
        try self[key].isStopOrStation || !patternKeys(at: key).isEmpty
    }
}

typealias StopIndex = TypedIndex<RoutingStop>
