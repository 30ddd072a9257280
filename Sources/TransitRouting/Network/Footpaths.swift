import TransitModel
import TransitQuery

/// The walks and the changes of vehicle from each stop, worked out when a search first comes there.
final class Footpaths {
    struct Walk {
        let stop: Int
        let seconds: Int
    }

    /// A rule at one of the stops that it covers.
    private struct Claim {
        let rule: TransferRule
        /// How many of its ends name the stop itself, and not its station.
        let exactEnds: Int
    }

    private let settings: NetworkSettings
    private let stops: StopTable
    private let rules: TransferRules
    private let grid: StopGrid
    private let walkCache: Memo<[Walk]> = Memo()
    private let changeCache: Directed<Memo<Changes>> = Directed { _ in Memo() }

    init(settings: NetworkSettings, stops: StopTable, rules: TransferRules) {
        self.settings = settings
        self.stops = stops
        self.rules = rules
        grid = StopGrid(stops: stops)
    }

    func walks(from point: Coordinate) throws -> [Walk] {
        var walks: [Walk] = []
        try grid.forEachStop(within: settings.maxWalk, of: point) { stop, meters in
            walks.append(Walk(stop: stop, seconds: settings.walkSeconds(meters: meters)))
        }
        return walks
    }

    /// To the stop itself, to those within the longest walk, and to the other platforms of its station.
    func walks(from stop: Int) throws -> [Walk] {
        try walkCache.value(at: stop) {
            let node = stops[stop]
            var walks = [Walk(stop: stop, seconds: 0)]
            walks += try node.position.map(walks(from:))?.filter { $0.stop != stop } ?? []
            for platform in try node.stationKey.map(stops.platforms) ?? []
            where !walks.contains(where: { $0.stop == platform }) {
                walks.append(walk(from: node, to: platform))
            }
            return walks
        }
    }

    func changes(from stop: Int, going direction: Direction) throws -> Changes {
        try changeCache[direction].value(at: stop) {
            let node = stops[stop]
            let walks = try node.isListed ? walks(from: stop) : [Walk(stop: stop, seconds: 0)]
            let claims = try claims(at: node, going: direction)
            var plain = walks.filter { claims[$0.stop] == nil }.map {
                Changes.Plain(stop: $0.stop, walkSeconds: $0.seconds, seconds: ordinarySeconds(for: $0))
            }
            var ruled: [Changes.Ruled] = []
            for (target, claims) in claims.sorted(by: { stops[$0.key].key < stops[$1.key].key }) {
                let walk = walk(from: node, to: target)
                let cases = cases(for: claims, walk: walk, isInReach: walks.contains { $0.stop == target })
                if cases.contains(where: { $0.near != .any || $0.far != .any }) {
                    ruled.append(Changes.Ruled(stop: target, walkSeconds: walk.seconds, cases: cases))
                } else if let seconds = cases[0].seconds {
                    plain.append(Changes.Plain(stop: target, walkSeconds: walk.seconds, seconds: seconds))
                }
            }
            return Changes(plain: plain, ruled: ruled)
        }
    }

    private func walk(from node: Node, to stop: Int) -> Walk {
        Walk(stop: stop, seconds: settings.walkSeconds(from: node.position, to: stops[stop].position))
    }

    private func ordinarySeconds(for walk: Walk) -> Int {
        max(settings.transferSeconds, walk.seconds)
    }

    /// By the stop that they lead to. A rule about a station is about each of its platforms.
    private func claims(at node: Node, going direction: Direction) throws -> [Int: [Claim]] {
        var claims: [Int: [Claim]] = [:]
        func add(_ rule: TransferRule, exactEnds: Int) throws {
            claims[try stops.index(of: rule.farKey), default: []].append(Claim(rule: rule, exactEnds: exactEnds + 1))
            for platform in try stops.platforms(of: rule.farKey) {
                claims[platform, default: []].append(Claim(rule: rule, exactEnds: exactEnds))
            }
        }
        for rule in try rules.rules(at: node.key, going: direction) { try add(rule, exactEnds: 1) }
        for rule in try rules.rules(at: node.stationKey, going: direction) { try add(rule, exactEnds: 0) }
        return claims
    }

    /// The most specific first, and among equals the strictest, so that the order of the file plays no part.
    private func cases(for claims: [Claim], walk: Walk, isInReach: Bool) -> [Changes.Case] {
        let ranked = claims.map { claim in
            let rule = claim.rule
            let seconds: Int? =
                switch rule.kind {
                case .ordinary: ordinarySeconds(for: walk)
                case .seconds(let seconds): seconds
                case .forbidden: settings.liftsBans && isInReach ? ordinarySeconds(for: walk) : nil
                }
            return (
                rank: (rule.near.specificity + rule.far.specificity, claim.exactEnds, seconds ?? .max),
                value: Changes.Case(near: rule.near, far: rule.far, seconds: seconds)
            )
        }
        let otherwise = Changes.Case(near: .any, far: .any, seconds: isInReach ? ordinarySeconds(for: walk) : nil)
        return ranked.sorted { $0.rank > $1.rank }.map(\.value) + [otherwise]
    }
}
