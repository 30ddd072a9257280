import TransitModel
import TransitStore

/// What one realtime message says of runs: the way from the feature that reads messages to the one that records them.
///
/// Unlike `Changes`, it has only what was said of each run itself, and no delay that follows from another.
package struct Sightings {
    /// The Unix time of the message.
    package let time: Int
    package var forecasts: [RunForecast] = []
    package var vehicles: [VehicleSighting] = []
    /// The trip updates, and the vehicles that claim to be on a trip of the schedule.
    package var reportCount: Int = 0
    /// Those that found their run.
    package var matchedCount: Int = 0
    /// The first `trip_id` that found none.
    package var unmatchedExample: String?

    package init(at time: Int) {
        self.time = time
    }
}

/// One vehicle's run, as a message names it.
package struct NamedRun {
    /// A vehicle of a headway trip stands for a nominal run only if it set out within this many seconds of it.
    package static let longestShift: Int = 1800

    package var run: Run
    /// The `start_time` that tells the vehicles of a headway trip apart, and added runs of one id.
    package let givenStart: Int?
    package let vehicleID: String?

    package init(_ run: Run, givenStart: Int?, vehicleID: String?) {
        self.run = run
        self.givenStart = givenStart
        self.vehicleID = vehicleID
    }
}

/// A run with the state and the predictions of one trip update.
package struct RunForecast {
    package let subject: NamedRun
    /// The Unix time at which the vehicle was last measured for it.
    package let madeAt: Int
    /// False for one that has only delays, which say little of the stops that lie far behind.
    package let givesTimes: Bool

    package init(of subject: NamedRun, madeAt: Int, givesTimes: Bool) {
        self.subject = subject
        self.madeAt = madeAt
        self.givesTimes = givesTimes
    }
}

/// Where the vehicle of a scheduled run was at a Unix time.
package struct VehicleSighting {
    package let subject: NamedRun
    package let time: Int
    package let coordinate: Coordinate?
    /// The positions in the run of the stop that it is at or heading for. A loop may leave a choice.
    package let stopPositions: [Int]
    package let isStopped: Bool

    package init(of subject: NamedRun, at time: Int, coordinate: Coordinate?, stopPositions: [Int], isStopped: Bool) {
        self.subject = subject
        self.time = time
        self.coordinate = coordinate
        self.stopPositions = stopPositions
        self.isStopped = isStopped
    }
}
