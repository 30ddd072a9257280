import TransitModel

/// When each vehicle starts its trips, by `block_id` and service date.
struct Blocks {
    private struct Vehicle: Hashable {
        let block: String
        let date: CivilDate?

        init?(of run: TripRun) {
            guard let block = run.trip.blockID else { return nil }
            (self.block, date) = (block, run.day?.date)
        }
    }

    private var starts: [Vehicle: [Int]] = [:]

    init(_ patterns: [ServedPattern]) {
        for run in patterns.lazy.flatMap({ $0.runs }) {
            if let vehicle = Vehicle(of: run), let span = run.span {
                starts[vehicle, default: []].append(span.lowerBound)
            }
        }
        starts = starts.mapValues { $0.sorted() }
    }

    /// How long a run holds its vehicle: until the next trip of its block starts, on whichever route.
    func occupation(by run: TripRun) -> Range<Int>? {
        guard let span = run.span, let starts = Vehicle(of: run).flatMap({ starts[$0] }) else { return run.span }
        let next = starts.partitionPoint { $0 > span.lowerBound }
        return next < starts.count ? span.lowerBound..<max(span.upperBound, starts[next]) : span
    }
}
