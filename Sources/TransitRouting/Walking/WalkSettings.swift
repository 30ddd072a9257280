import TransitModel
import TransitQuery

/// The options that shape walks and changes, checked.
struct WalkSettings: Equatable {
    /// The stops in reach of each other grow with the square of this.
    static let longestWalk: Double = 10_000
    /// What a plan allows, unasked, where it is the only way.
    static let longestUnaskedWalk: Double = 3000
    private static let speeds: ClosedRange<Double> = 0.1...100

    var maxMeters: Double
    /// In metres a second.
    let speed: Double
    /// The least that a change takes, where no rule says otherwise.
    let transferSeconds: Int
    var followsStreets: Bool
    var avoidsSteps: Bool
    /// Whether no long straight walk crosses a `FerryWater`.
    let leavesWaterToFerries: Bool
    /// Allows the changes that transfers.txt forbids, to find out whether they are why there is no journey.
    var liftsBans: Bool = false

    init(_ options: JourneyOptions) throws {
        guard (0...Self.longestWalk).contains(options.maxWalk) else {
            throw TransitError(
                .invalidArgument, "\(setting: .maxWalk) must be from 0 to \(Notation.text(meters: Self.longestWalk))",
                advice: "A bare number is metres.")
        }
        guard Self.speeds.contains(options.walkSpeed) else {
            throw TransitError(
                .invalidArgument, "\(setting: .walkSpeed) must be from 0.1 to 100 metres a second",
                advice: "The default is 1.25, which is 4.5 km/h.")
        }
        transferSeconds = try QueryLimits.seconds(in: options.transferTime, setting: .transferTime)
        maxMeters = options.maxWalk
        speed = options.walkSpeed
        followsStreets = !options.walksStraight
        avoidsSteps = options.usesWheelchair
        leavesWaterToFerries = options.allowsLongerWalks
    }

    @inline(__always)
    func seconds(meters: Double) -> Int {
        // Rounding up by way of an integer spares a call into the C library.
        let seconds = meters / speed
        return Int(seconds) + (Double(Int(seconds)) < seconds ? 1 : 0)
    }
}
