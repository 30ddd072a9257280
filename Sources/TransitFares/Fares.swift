import TransitModel
import TransitQuery
import TransitStore

/// Finds the tickets for a journey's rides. Each feed prices its own.
package struct Fares: FareSource {
    let schedule: Schedule

    package init(_ schedule: Schedule) {
        self.schedule = schedule
    }

    package func fare(of rides: [FareRide], for options: FareOptions) throws -> Fare {
        var fare = Fare(isComplete: true)
        var pricedCount = 0
        for feed in schedule.feeds.all where rides.contains(where: { $0.origin.feed == feed.name }) {
            let ownRides = rides.indices.filter { rides[$0].origin.feed == feed.name }
            do {
                guard let purchase = try tariff(of: feed).purchase(for: ownRides, among: rides, options) else {
                    continue
                }
                fare.tickets += purchase.tickets
                pricedCount += ownRides.count - purchase.unpricedCount
                fare.hint = fare.hint ?? purchase.hint.map { "feed \"\(feed.name)\" \($0)" }
            } catch let doubt as FareDoubt {
                fare.hint = "feed \"\(feed.name)\" gives no fare: \(doubt.reason)"
            }
        }
        fare.isComplete = pricedCount == rides.count
        if fare.tickets.count > 1 { fare.tickets = fare.tickets.ordered { $0.legs[0] < $1.legs[0] } }
        if fare.isComplete, fare.amount == nil { fare.hint = "tickets in different currencies are not added up" }
        return fare
    }

    package func hasFares(in scope: FeedScope) throws -> Bool {
        try scope.feeds.contains { try !tariff(of: $0).isEmpty }
    }

    package func validate(_ options: FareOptions, in scope: FeedScope) throws {
        guard options != FareOptions() else { return }
        let tariffs = try scope.feeds.compactMap { try tariff(of: $0).products }
        try options.rider.map { try tariffs.map(\.riders).require($0, called: "category of riders") }
        try options.medium.map { try tariffs.map(\.media).require($0, called: "means of payment") }
    }

    func tariff(of feed: StoredFeed) throws -> FeedTariff {
        let catalog = schedule.catalog(TariffCatalog.init)
        if let known = catalog.tariffs.first(where: { $0.feed == feed.key }) { return known }
        let tariff = try FeedTariff(feed, in: schedule)
        catalog.tariffs.append(tariff)
        return tariff
    }
}

private final class TariffCatalog {
    var tariffs: [FeedTariff] = []
}
