extension QueryLimits {
    /// The whole seconds of a duration. One that is out of range is wrong usage, and the error names its option.
    package static func seconds(in duration: Duration, option: String) throws -> Int {
        guard let seconds = try? seconds(in: duration) else {
            throw TransitError(.invalidArgument, "--\(option) must be from 0 to \(longestWindowDays) days")
        }
        return seconds
    }
}
