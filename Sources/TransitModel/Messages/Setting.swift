/// A property or parameter that a message can mention, spelt as the public API spells it. Releases add cases.
public enum Setting: String, Sendable {
    case databasePath = "TransitDatabase(path:)"
    case historyPath

    // Queries.
    case feed, at, within, serviceDate, servedWithin, modes, parameters, destination

    // Journeys.
    case maxTransfers, transferTime, maxWalk, walkSpeed, usesWheelchair, horizon, leaveWithin, next, via, isLast

    // Matrices and isochrones.
    case window, percentiles, cutoffs, bands

    // Statistics and comparisons.
    case maxHeadway, firstDate

    // Imports and exports.
    case name, force, strict, encoding, timeZone, path, skippedFiles, batchSize

    // Downloads.
    case headers, timeout, timeLimit, maximumBytes
}
