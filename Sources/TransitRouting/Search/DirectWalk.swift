/// A journey that is one walk.
struct DirectWalk {
    let from: Terminus.Anchor
    let to: Terminus.Anchor
    let seconds: Int

    /// The shortest between two places. Nil where they are too far apart.
    static func between(_ origin: Terminus, _ destination: Terminus, in network: Network) -> DirectWalk? {
        let walks = origin.anchors.flatMap { from in
            destination.anchors.filter { canWalk(from: from, to: $0, in: network) }.map { to in
                let seconds = network.settings.walkSeconds(
                    from: from.position(in: network), to: to.position(in: network))
                return DirectWalk(from: from, to: to, seconds: seconds)
            }
        }
        return walks.min { $0.seconds < $1.seconds }
    }

    private static func canWalk(from: Terminus.Anchor, to: Terminus.Anchor, in network: Network) -> Bool {
        let stations = [from, to].compactMap { $0.stop.flatMap { network.stops[$0].stationKey } }
        if stations.count == 2, stations[0] == stations[1] { return true }
        guard let start = from.position(in: network), let end = to.position(in: network) else { return false }
        return start.distance(to: end) <= network.settings.maxWalk
    }
}
