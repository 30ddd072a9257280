import TransitModel

extension ObservedRun {
    /// When a vehicle was at one of its stops, in Unix time.
    struct ReplayedTime {
        let arrival: Int
        let departure: Int
        /// Its departure was not seen, or at its last stop its arrival.
        let isEstimated: Bool
    }

    var wasSeen: Bool { run.observations.indices.contains { passage(at: $0) != nil } }

    func serves(_ position: Int) -> Bool {
        let status = status(at: position)
        return run.pattern.calls[position].stop != nil && (status == .observed || status == .unobserved)
    }

    /// By position, times that never fall. They are nil where the vehicle did not stop, and throughout if it was not seen.
    ///
    /// Between two times that were seen it keeps an even pace. Before the first and after the last it is as late as there.
    func replayedTimes() -> [ReplayedTime?] {
        var replayed = [ReplayedTime?](repeating: nil, count: run.observations.count)
        guard wasSeen else { return replayed }
        let served = replayed.indices.filter(serves)
        // Each of these has an arrival and then a departure for every stop served.
        let planned = served.flatMap { [run.scheduledArrival(at: $0), run.scheduledDeparture(at: $0)] }
        let seen: [Int?] = served.flatMap { position in
            // How long a vehicle stands at either end says nothing of its trip.
            let call = run.observations[position]
            return [
                position > 0 ? call.arrival?.time : nil, position < replayed.count - 1 ? call.departure?.time : nil,
            ]
        }
        let anchors = Self.longestRise(in: seen)
        var times: [Int] = []
        var next = 0
        for event in planned.indices {
            if next < anchors.count, anchors[next].event < event { next += 1 }
            let (before, after) = (next > 0 ? anchors[next - 1] : nil, next < anchors.count ? anchors[next] : nil)
            guard let from = before ?? after else { return replayed }
            var elapsed = planned[event] - planned[from.event]
            if let before, let after, case let length = planned[after.event] - planned[before.event], length > 0 {
                let share = (Double(elapsed) / Double(length)).clamped(to: 0...1)
                elapsed = Int(share * Double(after.time - before.time))
            }
            let time = after.flatMap { $0.event == event ? $0.time : nil } ?? from.time + elapsed
            times.append(min(max(time, times.last ?? .min), after?.time ?? .max))
        }
        for (index, position) in served.enumerated() {
            let event = 2 * index + (position == replayed.count - 1 ? 0 : 1)
            replayed[position] = ReplayedTime(
                arrival: times[2 * index], departure: times[2 * index + 1], isEstimated: seen[event] != times[event])
        }
        return replayed
    }

    /// The most times that do not contradict each other, so that one wrong report does not drag the others along.
    private static func longestRise(in times: [Int?]) -> [(event: Int, time: Int)] {
        let known = times.indices.compactMap { event in times[event].map { (event: event, time: $0) } }
        // For each length, the rise of that length that ends the earliest.
        var ends: [Int] = []
        var previous: [Int?] = []
        for index in known.indices {
            let length = ends.partitionPoint { known[$0].time > known[index].time }
            previous.append(length > 0 ? ends[length - 1] : nil)
            if length == ends.count { ends.append(index) } else { ends[length] = index }
        }
        guard let last = ends.last else { return [] }
        return sequence(first: last) { previous[$0] }.reversed().map { known[$0] }
    }
}
