import TransitModel

extension Double {
    /// Seconds as hours, to two decimals.
    init(hoursIn seconds: Int) {
        self = (Double(seconds) / 3600).rounded(toOneIn: 100)
    }
}
