import TransitModel

/// What a journey costs.
public struct Fare: Sendable, Equatable, ResultRow {
    /// Those that are known, in the order that they are first used.
    public var tickets: [Ticket]
    /// Whether they cover every ride.
    public var isComplete: Bool
    /// Why there is no amount, where that is not just a ride for which its feed has no fare.
    public var hint: String?

    /// Makes one by hand, for a preview or a test. With no arguments it is unknown.
    public init(tickets: [Ticket] = [], isComplete: Bool = false) {
        self.tickets = tickets
        self.isComplete = isComplete
    }

    /// The sum of the tickets. Nil where a ride has no fare, where currencies differ, and for a walk.
    public var total: Money? { isComplete ? tickets.total : nil }

    /// The total as a decimal number. A walk costs 0.
    public var amount: Double? { isComplete && tickets.isEmpty ? 0 : total?.amount }

    package static let fields: FieldList<Fare> = [summaryFields, .field("tickets") { $0.tickets }]

    /// All but the tickets, for long lists of rows.
    package static let summaryFields: FieldList<Fare> = [
        .field("fare_amount") { $0.amount },
        .field("fare_currency") { $0.total?.currency },
        .field("fare_rider") { $0.names { $0.rider } },
        .field("fare_medium") { $0.names { $0.medium } },
    ]

    /// Each feed has its own.
    private func names(_ name: (Ticket) -> String?) -> String? {
        let names = tickets.compactMap(name)
        return names.isEmpty ? nil : names.uniqued().joined(separator: ", ")
    }
}

/// One thing that a rider pays for: a fare of version 1, or a product of version 2.
public struct Ticket: Sendable, Equatable, ResultRow {
    /// The name of the feed that it is in.
    public var feed: String
    /// Its `fare_id` or `fare_product_id`.
    public var id: String
    /// Version 1 has none.
    public var name: String?
    /// Negative for a discount on a transfer.
    public var price: Money
    /// The name of the category of riders that it is priced for.
    public var rider: String?
    /// The name of the means of payment that it is priced for.
    public var medium: String?
    /// The places among the journey's legs of those that it covers, from 0.
    public var legs: [Int] = []

    /// Makes one by hand, for a preview or a test.
    public init(feed: String, id: String, price: Money) {
        self.feed = feed
        self.id = id
        self.price = price
    }

    package static let fields: FieldList<Ticket> = [
        .field("feed") { $0.feed },
        .field("id") { $0.id },
        .field("name") { $0.name },
        .field("price") { $0.price.amount },
        .field("currency") { $0.price.currency },
        .field("rider") { $0.rider },
        .field("medium") { $0.medium },
        .field("legs") { $0.legs },
    ]
}

extension [Ticket] {
    /// Nil where there are none, or their currencies differ.
    package var total: Money? {
        guard let currency = first?.price.currency, allSatisfy({ $0.price.currency == currency }) else { return nil }
        return Money(minorUnits: reduce(0) { $0 &+ $1.price.minorUnits }, currency: currency)
    }
}
