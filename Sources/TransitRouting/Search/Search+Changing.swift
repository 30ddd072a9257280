// The second half of a round.
extension Search {
    mutating func makeChanges() throws {
        for index in firstOfRound..<arrivals.count where arrivals[index].time <= limit {
            try network.schedule.checkCancellation()
            let arrival = arrivals[index]
            let changes = try network.footpaths.changes(from: arrival.stop, going: direction)
            makeRoom()
            func label(after seconds: Int, walking: Int) -> Label {
                Label(time: arrival.time + seconds, walked: arrival.walked + walking, source: index)
            }
            for change in changes.plain {
                improve(change.stop, to: label(after: change.seconds, walking: change.walkSeconds))
            }
            for change in changes.ruled {
                let vehicle = boardings[arrival.boarding].lane.vehicle
                let cases = change.cases.filter { $0.near.matches(vehicle) }
                if cases[0].far != .any {
                    offer(Offer(label: label(after: 0, walking: change.walkSeconds), cases: cases), at: change.stop)
                } else if let seconds = cases[0].seconds {
                    improve(change.stop, to: label(after: seconds, walking: change.walkSeconds))
                }
            }
        }
    }

    /// Keeps a label if it is the best at its stop, and has the next round start there.
    mutating func improve(_ stop: Int, to label: Label) {
        let known = states[stop].ready
        guard label.time <= known.time, label.time <= limit,
            label.time < known.time || (known.source >= firstOfRound && label.walked < known.walked)
        else { return }
        states[stop].ready = label
        mark(stop)
    }

    /// When a rider is ready to enter one vehicle.
    func ready(at stop: Int, for vehicle: Vehicle) -> Label {
        var best = states[stop].ready
        for offer in offers[stop] ?? [] where offer.label.time < best.time {
            guard let seconds = offer.cases.first(where: { $0.far.matches(vehicle) })?.seconds,
                offer.label.time + seconds < best.time
            else { continue }
            best = offer.label
            best.time += seconds
        }
        return best
    }

    private mutating func offer(_ offer: Offer, at stop: Int) {
        guard offer.label.time < states[stop].ready.time else { return }
        offers[stop, default: []].append(offer)
        mark(stop)
    }

    private mutating func mark(_ stop: Int) {
        guard states[stop].markedFor <= round else { return }
        states[stop].markedFor = round + 1
        marked.append(stop)
    }
}
