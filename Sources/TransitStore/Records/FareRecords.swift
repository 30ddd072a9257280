// The rows of the files of fares, with ids as the feed has them. Nil is a cell that is blank or cannot be read.

/// A row of fare_attributes.txt.
package struct FareClass: Sendable {
    package let id: String
    package let price: String?
    package let currency: String?
    /// Nil is no limit.
    package let transfers: Int?
    package let transferSeconds: Int?
    package let agencyID: String?
}

/// A row of fare_rules.txt, less the two zones that it was found by.
package struct FareRule: Sendable {
    package let fareID: String
    package let routeID: String?
    package let containedZoneID: String?
}

/// A row of fare_leg_rules.txt, less the two areas that it was found by.
package struct FareLegRule: Sendable {
    package let groupID: String?
    package let networkID: String?
    package let fromTimeframeID: String?
    package let toTimeframeID: String?
    package let productID: String?
    package let priority: Int
    /// By the column `transfer_only`, which some feeds have from a draft of GTFS.
    package let isOnlyForTransfers: Bool
    /// Whether it has a value in another column of a draft that narrows a rule, such as `max_distance`.
    package let hasDraftCondition: Bool
}

/// A row of fare_leg_join_rules.txt, less the two networks that it was found by.
package struct FareJoinRule: Sendable {
    package let fromStopID: String?
    package let toStopID: String?
}

/// A row of fare_transfer_rules.txt, less the two leg groups that it was found by.
package struct FareTransferRule: Sendable {
    package let count: Int?
    package let limitSeconds: Int?
    package let limitType: Int?
    package let type: Int?
    package let productID: String?
}

/// A row of fare_products.txt.
package struct FareProduct: Sendable {
    package let id: String
    package let name: String?
    package let riderID: String?
    package let mediumID: String?
    package let amount: String?
    package let currency: String?
}

/// A row of rider_categories.txt or of fare_media.txt.
package struct FareChoice: Sendable {
    package let id: String
    /// Its name, else its id.
    package let name: String
    package let isDefault: Bool
}

/// A row of timeframes.txt.
package struct Timeframe: Sendable {
    package let groupID: String
    /// From midnight on the local clocks. The end is left out.
    package let startSeconds: Int
    package let endSeconds: Int
    /// Nil for a service that the feed does not have.
    package let serviceKey: ServiceKey?
}
