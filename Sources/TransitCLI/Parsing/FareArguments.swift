import TransitKit

extension Option {
    static let withFares: Option = Option("with-fares", "Add what each route's rides cost")
    static let rider: Option = Option("rider", "NAME", "Fares for this category of riders (default: the feed's own)")
    static let payWith: Option = Option("pay-with", "NAME", "Fares by this means of payment (default: the cheapest)")
}

extension Arguments {
    var fareOptions: FareOptions { FareOptions(rider: text(.rider), medium: text(.payWith)) }

    /// For a command that gives fares only with another option.
    func fareOptions(needing other: Option) throws -> FareOptions {
        for option in [Option.rider, .payWith] { try require(other, for: option) }
        return fareOptions
    }
}
