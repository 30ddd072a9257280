import TransitModel
import TransitQuery
import TransitStore

/// The part of a pattern's way that lies in one area.
struct AreaPortion {
    /// Nil where it depends on a stop with no position.
    fileprivate(set) var length: Course.Length? = Course.Length()
    /// By call: whether its stop is inside.
    fileprivate(set) var holdsCall: [Bool]
    /// By call: how much of the way from there to the next is inside, from 0 to 1.
    fileprivate var shares: [Double]

    fileprivate init(callCount: Int) {
        holdsCall = Array(repeating: false, count: callCount)
        shares = Array(repeating: 0, count: callCount)
    }

    /// A trip on demand has no calls, and only the portion that is outside all areas.
    var holdsStart: Bool { holdsCall.first ?? true }

    /// A vehicle is taken to keep one speed from stop to stop. Its wait at a stop counts where that stop is.
    func seconds(of run: TripRun, through calls: [ServedCall]) -> Double {
        var (inside, all): (Double, Double) = (0, 0)
        for index in calls.indices.dropLast() {
            let here = run.seconds(at: calls[index])
            let wait = index == 0 ? 0 : Double(max(0, here.departure - here.arrival))
            let ride = Double(max(0, run.seconds(at: calls[index + 1]).arrival - here.departure))
            inside += (holdsCall[index] ? wait : 0) + shares[index] * ride
            all += wait + ride
        }
        // Where times run backwards on the way, the parts come to more than the trip.
        return all > 0 ? inside / all * Double(run.seconds) : 0
    }
}

/// A query's areas, and after them one more for all that lies in none.
struct AreaSplit {
    let labels: [AreaLabel]
    private let index: AreaIndex

    init(_ areas: [NamedArea]) {
        labels =
            zip(areas, 1...).map { AreaLabel(name: $0.name, number: $1) } + [AreaLabel(name: "Outside", number: nil)]
        index = AreaIndex(areas)
    }

    var outside: Int { labels.count - 1 }

    /// Places in `labels`. Never empty.
    func areas(at position: Coordinate?) -> [Int] {
        orOutside(position.map(index.areas) ?? [])
    }

    /// By place in `labels`, for those that the course comes into.
    func portions(of course: Course) -> [Int: AreaPortion] {
        let blank = AreaPortion(callCount: course.stops.count)
        var portions: [Int: AreaPortion] = course.stops.isEmpty ? [outside: blank] : [:]
        for (call, stop) in course.stops.enumerated() {
            for area in areas(at: stop) { portions[area, default: blank].holdsCall[call] = true }
        }
        for calls in course.parts {
            let length = course.length(calls)
            for (area, share) in shares(of: calls, on: course) {
                for call in calls.dropLast() { portions[area, default: blank].shares[call] = share }
                portions[area, default: blank].length?.meters += share * (length?.meters ?? 0)
                portions[area, default: blank].length?.straightMeters += share * (length?.straightMeters ?? 0)
            }
            guard length == nil else { continue }
            for area in calls.flatMap({ areas(at: course.stops[$0]) }) { portions[area]?.length = nil }
        }
        return portions
    }

    /// A way that has no length, or none that is known, lies where it begins.
    private func shares(of calls: Range<Int>, on course: Course) -> [Int: Double] {
        let pieces = index.pieces(of: course.points(calls)).filter { $0.meters > 0 }
        let meters = pieces.reduce(0) { $0 + $1.meters }
        var shares: [Int: Double] = [:]
        for piece in pieces {
            for area in orOutside(piece.areas) { shares[area, default: 0] += piece.meters / meters }
        }
        if pieces.isEmpty {
            for area in areas(at: course.stops[calls.lowerBound]) { shares[area] = 1 }
        }
        return shares
    }

    private func orOutside(_ areas: [Int]) -> [Int] {
        areas.isEmpty ? [outside] : areas
    }
}
