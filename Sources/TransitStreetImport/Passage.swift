import TransitStore

/// Who can go along a way or past a node, by OpenStreetMap's tags.
struct Passage: Equatable, Sendable {
    enum RightOfWay: Sendable {
        case open
        /// Only to begin or end a walk.
        case `private`
        /// Locked, or closed to the public. Where it is the only way in, those inside must have a key.
        case shut
        /// Not to be walked by anyone, as a motorway or a wall.
        case impassable
    }

    static let free: Passage = Passage(access: .open, isStepFree: true, kind: .link)

    let access: RightOfWay
    let isStepFree: Bool
    var kind: StreetTraits.Kind

    var traits: StreetTraits {
        StreetTraits(kind).union(isStepFree ? .stepFree : []).union(access == .private ? .privateWay : [])
    }
}

extension Passage {
    /// Ways that are open to walkers unless a tag says otherwise.
    private static let highways: Set<String> = [
        "footway", "path", "pedestrian", "steps", "corridor", "platform", "elevator", "crossing", "cycleway",
        "bridleway", "track", "living_street", "residential", "service", "unclassified", "road", "tertiary",
        "tertiary_link", "secondary", "secondary_link", "primary", "primary_link", "trunk", "trunk_link",
    ]
    /// Ways that are closed whatever their other tags say.
    static let absentHighways: Set<String> = [
        "construction", "proposed", "planned", "abandoned", "razed", "no",
    ]
    private static let sidewalkKeys: [StaticString] = ["sidewalk", "sidewalk:both", "sidewalk:left", "sidewalk:right"]
    private static let sidewalks: Set<String> = ["both", "left", "right", "yes", "lane"]
    private static let privateUses: Set<String> = [
        "private", "customers", "residents", "permit", "delivery", "agricultural", "forestry",
    ]
    private static let refusals: Set<String> = ["no", "military", "emergency"]
    private static let solidBarriers: Set<String> = ["wall", "fence", "hedge", "retaining_wall", "city_wall", "ditch"]
    private static let barriersToWheelchairs: Set<String> = [
        "stile", "turnstile", "full-height_turnstile", "kissing_gate", "horse_stile", "step", "block", "chain", "log",
        "debris", "guard_rail", "handrail", "jersey_barrier", "cable_barrier",
    ]
    private static let lowKerbs: Set<String> = ["lowered", "flush", "no", "none"]

    init(stored traits: StreetTraits) {
        self.init(
            access: traits.contains(.privateWay) ? .private : .open, isStepFree: traits.contains(.stepFree),
            kind: traits.kind)
    }

    /// Nil for what is no way at all, such as a building. A multipolygon has the same tags as a way.
    init?(way tags: OSMTags) {
        guard let highway = tags["highway"] ?? (Self.isFloor(tags) ? "footway" : nil) else { return nil }
        let isForWalkers =
            Self.highways.contains(highway) && tags["motorroad"] != "yes"
            || Self.sidewalkKeys.contains { Self.sidewalks.contains(tags[$0] ?? "") }
        let isAbsent = Self.absentHighways.contains(highway) || tags["impassable"] == "yes"
        self.init(
            access: isAbsent ? .impassable : Self.access(tags, byKind: isForWalkers ? .open : .impassable),
            isStepFree: Self.admitsWheelchairs(tags) ?? (highway != "steps" || tags["ramp:wheelchair"] == "yes"),
            kind: Self.kind(tags))
    }

    init(node tags: OSMTags) {
        guard !tags.isEmpty, !Self.describesSomethingBesideTheWay(tags) else {
            self = .free
            return
        }
        let barrier = tags["barrier"] ?? ""
        let access: RightOfWay =
            if Self.solidBarriers.contains(barrier), tags["access"] != "yes" {
                .impassable
            } else if tags["locked"] == "yes" || tags["entrance"] == "emergency" {
                .shut
            } else {
                .open
            }
        let hasKerb = tags["kerb"].map { !Self.lowKerbs.contains($0) } ?? (barrier == "kerb")
        let hasSteps = tags["highway"] == "steps" || (tags["step_count"].flatMap { Int($0) } ?? 0) > 0
        let stopsWheelchairs =
            hasKerb || hasSteps || Self.barriersToWheelchairs.contains(barrier) || tags["door"] == "revolving"
        self.init(
            access: Self.access(tags, byKind: access),
            isStepFree: Self.admitsWheelchairs(tags) ?? (!stopsWheelchairs || tags["ramp:wheelchair"] == "yes"),
            kind: .link)
    }

    /// Whether a way that ends where it begins is the outline of a surface, and not a path in a loop.
    static func isArea(_ tags: OSMTags) -> Bool {
        tags["area"].map { $0 != "no" } ?? (tags["highway"] == nil || tags["highway"] == "platform")
    }

    /// What is walked on, though it is no `highway`.
    private static func isFloor(_ tags: OSMTags) -> Bool {
        tags["railway"] == "platform" || tags["public_transport"] == "platform" || tags["man_made"] == "pier"
            || tags["indoor"] == "corridor" || tags["indoor"] == "area"
    }

    /// A stop or a shop may be a node of its street, and then its tags say nothing about going past it.
    private static func describesSomethingBesideTheWay(_ tags: OSMTags) -> Bool {
        let isPlace =
            tags["highway"] == "bus_stop" || tags["public_transport"] != nil || tags["shop"] != nil
            || (tags["amenity"] ?? "parking_entrance") != "parking_entrance"
        return isPlace && tags["barrier"] == nil && tags["entrance"] == nil && tags["door"] == nil
    }

    /// `foot` overrules all else. `access` can only narrow what is open by its kind. Its `destination` is left open,
    /// since such signs are meant for vehicles.
    private static func access(_ tags: OSMTags, byKind: RightOfWay) -> RightOfWay {
        if let foot = tags["foot"] {
            if foot == "use_sidepath" || refusals.contains(foot) { return .impassable }
            return foot == "destination" || privateUses.contains(foot) ? .private : .open
        }
        guard byKind == .open, let access = tags["access"] else { return byKind }
        return refusals.contains(access) ? .shut : privateUses.contains(access) ? .private : .open
    }

    /// Nil where the tags do not say.
    private static func admitsWheelchairs(_ tags: OSMTags) -> Bool? {
        switch tags["wheelchair"] {
        case "yes", "designated": true
        case "no": false
        default: nil
        }
    }

    private static func kind(_ tags: OSMTags) -> StreetTraits.Kind {
        if tags.affirms("tunnel") && tags["tunnel"] != "building_passage" || tags["location"] == "underground" {
            return .sunken
        }
        if tags.affirms("bridge"), tags["bridge"] != "boardwalk", tags["man_made"] != "pier" { return .raised }
        // A street's `layer` only says which of two is on top, but many platforms have no other sign of their depth.
        let floors = tags["level"] ?? (isFloor(tags) && tags["man_made"] != "pier" ? tags["layer"] : nil)
        let levels = floors?.split(separator: ";").compactMap { Double($0) } ?? []
        guard let lowest = levels.min(), let highest = levels.max() else { return .ground }
        return highest < 0 ? .sunken : lowest > 0 ? .raised : .ground
    }
}
