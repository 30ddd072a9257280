/// The DUPLICATED trips in use. A producer may send each as ADDED too, for consumers that know only that.
struct Duplicates {
    /// By the id of the copy, and by that of its model: either links the two updates.
    private var starts: [[UInt8]: [TripStart]] = [:]

    mutating func insert(_ update: TripUpdate) {
        for case let id? in [update.trip.tripID, update.properties.tripID] {
            starts[Array(id.utf8), default: []].append(update.properties.start)
        }
    }

    /// Whether an ADDED trip is one of them: it has a linking id, and no other start date or time.
    func contains(_ trip: TripDescriptor) -> Bool {
        guard let known = trip.tripID.flatMap({ starts[Array($0.utf8)] }) else { return false }
        let (date, seconds) = (trip.start.date, trip.start.seconds)
        return known.contains { agree($0.seconds, seconds) && agree($0.date, date) }
    }

    private func agree<Value: Equatable>(_ first: Value?, _ second: Value?) -> Bool {
        first == nil || second == nil || first == second
    }
}
