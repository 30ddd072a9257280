/// An amount in whole units of a currency, so that sums are exact.
public struct Money: Sendable, Equatable, CustomStringConvertible {
    /// In the currency's smallest units: cents of a euro, but whole yen.
    public var minorUnits: Int
    /// Its ISO 4217 code.
    public var currency: String

    /// Makes one by hand, for a preview or a test.
    public init(minorUnits: Int, currency: String) {
        self.minorUnits = minorUnits
        self.currency = currency
    }

    /// Reads two cells of a feed. Digits beyond the currency's own are rounded.
    package init?(amount: String?, currency: String?) {
        guard let currency, let number = amount.flatMap({ Double($0) }) else { return nil }
        self.init(minorUnits: 0, currency: currency.uppercased())
        let units = (number * Double(unitsInOne)).rounded()
        // Up to here a `Double` has every digit, and no sum of a journey's tickets can overflow.
        guard abs(units) < 1e14 else { return nil }
        minorUnits = Int(units)
    }

    /// As a decimal number, such as 4.2.
    public var amount: Double { Double(minorUnits) / Double(unitsInOne) }

    /// Such as `4.20 EUR`.
    public var description: String { "\(amountText) \(currency)" }

    /// With all of the currency's decimals.
    package var amountText: String {
        let (whole, fraction) = minorUnits.magnitude.quotientAndRemainder(dividingBy: unitsInOne)
        let decimals = String(unitsInOne + fraction).dropFirst()
        return (minorUnits < 0 ? "-" : "") + String(whole) + (decimals.isEmpty ? "" : ".\(decimals)")
    }

    /// By ISO 4217.
    private var unitsInOne: UInt {
        switch currency {
        case "BIF", "CLP", "DJF", "GNF", "ISK", "JPY", "KMF", "KRW", "PYG", "RWF", "UGX", "VND", "VUV", "XAF", "XOF",
            "XPF":
            1
        case "BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND": 1000
        default: 100
        }
    }
}
