import TransitModel

/// Picks a code's examples so that they show different causes. One misplaced stop makes a finding on each of its trips.
struct ExamplePicker {
    private struct Column: Hashable {
        let file: String?
        let field: String?
    }

    /// What tells a cause from the others in its column.
    private enum Cause: Hashable {
        case value(String?)
        /// The times and distances at one stop differ from trip to trip.
        case stop(latitude: Double, longitude: Double)

        init(of spot: Spot) {
            if spot.file == GTFSFile.stopTimes.fileName, spot.field != Field.stopId.name,
                let latitude = spot.latitude, let longitude = spot.longitude
            {
                self = .stop(latitude: latitude, longitude: longitude)
            } else {
                self = .value(spot.value)
            }
        }
    }

    private let limit: Int
    private var causes: [Column: Set<Cause>] = [:]
    /// The first example of each cause, with the number of causes that its column had before it.
    private var firsts: [(rank: Int, example: Finding.Example)] = []
    private var repeats: [Finding.Example] = []

    init(limit: Int) {
        self.limit = limit
    }

    /// The columns take turns. Repeats of a cause only fill the room that is left.
    var picked: [Finding.Example] {
        Array((firsts.sorted { $0.rank < $1.rank }.map(\.example) + repeats).prefix(limit))
    }

    /// `context` is worked out only for an example that is kept.
    mutating func consider(_ spot: Spot, context: () -> [Fact]) {
        let column = Column(file: spot.file, field: spot.field)
        let rank = causes[column]?.count ?? 0
        guard rank < limit else { return }
        var example = spot
        example.repeatsCause = !causes[column, default: []].insert(Cause(of: spot)).inserted
        guard !example.repeatsCause || repeats.count < limit else { return }
        example.context = context()
        if example.repeatsCause { repeats.append(example) } else { firsts.append((rank, example)) }
    }
}
