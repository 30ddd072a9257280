import TransitModel
import TransitQuery
import TransitSystem

/// A matrix that is ready to be searched. Without fares it needs the database no more, so a slow reader of its rows
/// holds no lock.
package struct TravelTimeMatrix {
    private struct LimitReached: Error {}

    let query: MatrixQuery
    let origins: [MatrixEnd]
    let destinationIDs: [String]
    let searches: MatrixSearches
    let limit: Int?
    /// What is known before the first row.
    package var summary: MatrixSummary
    var fares: MatrixFares?

    /// In order of origin, and then of destination.
    package func forEachTravelTime(
        cancellation: Cancellation?, progress: (MatrixProgress) -> Void, _ body: (TravelTime) throws -> Void
    ) throws -> MatrixSummary {
        // A pair has a row if any percentile is in reach, and so if the lowest is.
        let lowest = searches.percentiles.indices.min { searches.percentiles[$0] < searches.percentiles[$1] } ?? 0
        return try forEachOrigin(cancellation: cancellation, progress: progress) { times, fares, summary in
            let (shortest, medians) = (times.seconds[lowest], times.seconds[0])
            var row = TravelTime(fromID: origins[times.origin].id, toID: "", travelSeconds: nil)
            row.percentiles = query.percentiles
            row.percentileSeconds = query.percentiles.map { _ in nil }
            func inReach(_ seconds: Int32) -> Int? { seconds == OriginTimes.outOfReach ? nil : Int(seconds) }
            for destination in shortest.indices where shortest[destination] != OriginTimes.outOfReach {
                try count(in: &summary)
                row.toID = destinationIDs[destination]
                row.travelSeconds = inReach(medians[destination])
                if let fares { row.fare = fares[destination] }
                for place in row.percentileSeconds.indices {
                    row.percentileSeconds[place] = inReach(times.seconds[place + 1][destination])
                }
                try body(row)
            }
        }
    }

    /// A row for each origin, in order. The matrix must have been made `within` the longest cutoff.
    package func forEachAccessibility(
        to opportunities: [String], cutoffs: [Duration], cancellation: Cancellation?,
        progress: (MatrixProgress) -> Void, _ body: (Accessibility) throws -> Void
    ) throws -> MatrixSummary {
        let cutoffs = try cutoffs.map { try QueryLimits.seconds(in: $0, setting: .cutoffs) }
        let amounts = try opportunities.map(amounts(of:))
        let percentiles: [Int?] = [nil] + query.percentiles
        // Fractions are rounded as they are added, so they are added in an order that the file's has no part in.
        let byID = sortedIndexes(count: destinationIDs.count) { destinationIDs[$0] < destinationIDs[$1] }
        return try forEachOrigin(cancellation: cancellation, progress: progress) { times, _, summary in
            var totals: [Accessibility.Total] = []
            for (name, amounts) in zip(opportunities, amounts) {
                for cutoff in cutoffs {
                    totals += zip(percentiles, times.seconds).map { percentile, seconds in
                        Accessibility.Total(
                            opportunity: name, cutoffSeconds: cutoff, percentile: percentile,
                            sum: byID.reduce(0) { seconds[$1] < cutoff ? $0 + amounts[$1] : $0 })
                    }
                }
            }
            let origin = origins[times.origin]
            try count(in: &summary)
            try body(Accessibility(fromID: origin.id, coordinate: origin.coordinate, totals: totals))
        }
    }

    /// By destination. A point that does not name it has none.
    private func amounts(of opportunity: String) throws -> [Double] {
        let amounts = (query.destinations.points ?? []).map { $0.opportunities[opportunity] }
        guard amounts.contains(where: { $0 != nil }) else {
            throw TransitError(
                .invalidArgument, "no destination has \"\(opportunity)\"",
                advice: "Opportunities are counted at points, each with its number of them.")
        }
        return amounts.map { $0 ?? 0 }
    }

    private func forEachOrigin(
        cancellation: Cancellation?, progress: (MatrixProgress) -> Void,
        _ body: (OriginTimes, [Fare]?, inout MatrixSummary) throws -> Void
    ) throws -> MatrixSummary {
        var summary = summary
        var limiter = FareLimiter(maxFare: query.maxFare)
        do {
            try searches.run(cancellation: cancellation) { times in
                var times = times
                let fares = try fares?.fares(for: times)
                if let fares { limiter.apply(fares, to: &times) }
                try body(times, fares, &summary)
                progress(MatrixProgress(completedOrigins: times.origin + 1, totalOrigins: origins.count))
            }
        } catch is LimitReached {
            summary.isTruncated = true
        }
        summary.warnings += limiter.warnings
        if summary.rowCount == 0 {
            summary.hint =
                origins.isEmpty
                ? "there are no origins"
                : "no destination is in reach in time"
                    + (query.maxFare == nil ? "" : " at that fare")
        }
        return summary
    }

    private func count(in summary: inout MatrixSummary) throws {
        guard summary.rowCount != limit else { throw LimitReached() }
        summary.rowCount += 1
    }
}
