import TransitModel
import TransitQuery
import TransitStore

/// One feed's fares, and the choice between its two versions of them.
struct FeedTariff {
    /// Without one of these, the other files of version 2 would give other prices than the feed means.
    private static let filesOfProducts: [Substring] = [
        "fare_leg_join_rules", "fare_transfer_rules", "rider_categories", "timeframes", "stop_areas", "route_networks",
    ]

    let feed: FeedKey
    /// Version 1.
    private(set) var classes: ClassTariff?
    /// Version 2.
    private(set) var products: ProductTariff?

    init(_ feed: StoredFeed, in schedule: Schedule) throws {
        self.feed = feed.key
        let tables = schedule.tables.fares(of: feed.key)
        let contents = try tables.contents()
        let hasProducts = contents.hasLegRules && contents.hasProducts
        guard contents.hasFareClasses || hasProducts else { return }
        let (skippedFiles, hasSkippedRows) = try tables.omissions()
        let notices = hasSkippedRows ? try schedule.tables.notices.notices(of: feed) : []
        if contents.hasFareClasses, !skippedFiles.contains("fare_rules") {
            let prices = PriceList(file: "fare_attributes.txt", of: feed, notices: notices)
            classes = try ClassTariff(tables, contents: contents, prices: prices)
        }
        if hasProducts, !skippedFiles.contains(where: Self.filesOfProducts.contains) {
            let prices = PriceList(file: "fare_products.txt", of: feed, notices: notices)
            products = try ProductTariff(tables, prices: prices, calendars: schedule.calendars)
        }
    }

    var isEmpty: Bool { classes == nil && products == nil }

    /// For the rides at some places among a journey's. Nil where the feed has no fares.
    func purchase(for places: [Int], among rides: [FareRide], _ options: FareOptions) throws -> Purchase? {
        guard !isEmpty else { return nil }
        if let rider = options.rider, try products?.riders.meant(by: rider).isEmpty != false {
            throw FareDoubt("it has no category of riders \"\(rider)\"")
        }
        if let medium = options.medium, try products?.media.meant(by: medium).isEmpty != false {
            throw FareDoubt("it has no means of payment \"\(medium)\"")
        }
        guard let products else { return try classes?.purchase(for: places, among: rides) }
        let purchase = try products.purchase(for: places, among: rides, options)
        // Version 1 has one price for all, which is not that of a child, or of a card.
        guard purchase.tickets.isEmpty, let classes, options.medium == nil, try products.isDefault(rider: options.rider)
        else { return purchase }
        let older = try classes.purchase(for: places, among: rides)
        return older.tickets.isEmpty ? purchase : older
    }
}
