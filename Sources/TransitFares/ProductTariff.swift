import TransitModel
import TransitQuery
import TransitStore

/// Version 2 of fares: what its products cost a rider, and which medium is cheapest.
final class ProductTariff {
    /// Who pays, and how.
    struct Payer {
        /// Several where a feed was merged from some.
        let riders: [FareChoice]
        /// Nil takes only the prices that name no medium.
        let mediumID: String?
        let hasChosenMedium: Bool
    }

    /// A product at the price that a payer has.
    struct Offer {
        let ticket: Ticket
        /// Whether only its names, or its medium's, say that it is not for everyone.
        let isConcession: Bool
    }

    let riders: [FareChoice]
    let media: [FareChoice]
    let matcher: LegMatcher
    let transferRules: RowsByID<FareTransferRule>
    private let defaultRiders: [FareChoice]
    private let prices: PriceList
    private let products: RowsByID<FareProduct>
    private var concessions: [String: Bool] = [:]

    init(_ tables: FareTables, prices: PriceList, calendars: CalendarCatalog) throws {
        riders = try tables.riders()
        media = try tables.media()
        matcher = try LegMatcher(tables, calendars: calendars)
        transferRules = tables.transferRules()
        defaultRiders = riders.defaults
        self.prices = prices
        products = tables.products()
    }

    func isDefault(rider name: String?) throws -> Bool {
        try name.map(riders.meant)?.allSatisfy { rider in defaultRiders.contains { $0.id == rider.id } } ?? true
    }

    /// For the rides at some places among a journey's, all paid by one medium.
    func purchase(for places: [Int], among rides: [FareRide], _ options: FareOptions) throws -> Purchase {
        let legs = try matcher.legs(at: places, among: rides)
        let riders = try options.rider.map(self.riders.meant) ?? defaultRiders
        let named = try legs.flatMap { $0.rules }.flatMap { try products[$0.productID] }.map { $0.mediumID }
        let mediumIDs: [String?] =
            try options.medium.map(media.meant)?.map { $0.id } ?? ([nil] + media.map { $0.id } + named).uniqued()

        var best = Purchase(unpricedCount: places.count)
        var servedLegs: Set<Int> = []
        for mediumID in mediumIDs {
            let payer = Payer(riders: riders, mediumID: mediumID, hasChosenMedium: options.medium != nil)
            let purchase = try TransferSearch(tariff: self, payer: payer, legs: legs).cheapest()
            servedLegs.formUnion(purchase.tickets.flatMap { $0.legs })
            if purchase.isBetter(than: best) { best = purchase }
        }
        guard best.tickets.total?.minorUnits ?? 0 >= 0 else { throw FareDoubt("its rules add up to less than nothing") }
        if best.unpricedCount > 0, servedLegs.count == places.count {
            best.hint = "has no one means of payment for all rides"
        } else if best.unpricedCount > 0, riders.isEmpty, !self.riders.isEmpty {
            best.hint = "has no default among its categories of riders: \(self.riders.map(\.name).shortList)"
        }
        return best
    }

    /// Nil where the payer cannot buy it. A row that names the rider or the medium outranks one that does not.
    func offer(of productID: String?, to payer: Payer) throws -> Offer? {
        let all = try products[productID]
        guard !all.isEmpty else { throw FareDoubt("fare_products.txt lacks the product \"\(productID ?? "")\"") }
        func rank(_ row: FareProduct) -> Int { (row.riderID == nil ? 0 : 2) + (row.mediumID == nil ? 0 : 1) }
        let open = all.filter { row in
            (row.mediumID == nil || row.mediumID == payer.mediumID)
                && (row.riderID == nil || payer.riders.contains { $0.id == row.riderID })
        }
        guard let row = open.max(by: { rank($0) < rank($1) }) else { return nil }
        var ticket = try prices.ticket(id: row.id, amount: row.amount, currency: row.currency)
        for twin in open
        where rank(twin) == rank(row) && Money(amount: twin.amount, currency: twin.currency) != ticket.price {
            throw FareDoubt("\"\(row.id)\" has different prices for two default riders")
        }
        ticket.name = row.name
        ticket.rider = (payer.riders.first { $0.id == row.riderID } ?? payer.riders.first)?.name
        ticket.medium = media.first { $0.id == payer.mediumID }?.name ?? payer.mediumID
        let names = [row.id, row.name, payer.mediumID, ticket.medium].compactMap { $0 }.joined(separator: " ")
        return Offer(ticket: ticket, isConcession: row.riderID == nil && isConcession(names))
    }

    private func isConcession(_ names: String) -> Bool {
        if let known = concessions[names] { return known }
        let isConcession = RiderWords.namesConcession(names)
        concessions[names] = isConcession
        return isConcession
    }
}
