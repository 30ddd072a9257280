import TransitModel
import TransitQuery
import TransitStore

/// Version 1 of fares: which rows of fare_attributes.txt cover some rides.
final class ClassTariff {
    /// How plainly a fare is the ordinary one, from the plainest down. Feeds list a child's fare, or one that is out of
    /// use, beside the ordinary one, and tell them apart only by its id or by giving it no rules.
    fileprivate enum Standing: Comparable {
        case ruled, unruled, concession
    }

    private let prices: PriceList
    private let classes: RowsByID<FareClass>
    private let classesWithoutRules: [FareClass]
    private let idsWithoutRules: Set<String>
    private let rules: RowsByID<FareRule>
    private let zones: RowsByID<String?>
    /// Nil where there is one agency, whatever its routes and fares call it.
    private let agencies: RowsByID<String?>?

    init(_ tables: FareTables, contents: FareTables.Contents, prices: PriceList) throws {
        self.prices = prices
        classes = tables.classes()
        classesWithoutRules = contents.hasRulesForAllClasses ? [] : try tables.classesWithoutRules()
        idsWithoutRules = Set(classesWithoutRules.map(\.id))
        rules = tables.rules()
        zones = tables.zonesOfStops()
        agencies = contents.hasSeveralAgencies ? tables.agenciesOfRoutes() : nil
    }

    /// The cheapest way to cover the rides at some places among a journey's.
    func purchase(for places: [Int], among rides: [FareRide]) throws -> Purchase {
        guard rides.count < Int.bitWidth else { throw FareDoubt("the journey has too many rides") }
        var search = CoverSearch(tariff: self, rides: rides)
        return try search.cheapest(covering: places.reduce(0) { $0 | 1 << $1 })
    }

    func zone(of stop: Stop) throws -> String? {
        try zones[stop.id].first ?? nil
    }

    /// Those whose rules fit a row of rides, whatever their limits on transfers. Without `byZones`, only those that hold
    /// wherever the rides go.
    fileprivate func classes(fitting rides: [FareRide], byZones: Bool) throws -> [FareClass] {
        var fitting = try rules[nil, nil]
        if byZones {
            let (origin, destination) = try (zone(of: rides[0].origin), zone(of: rides[rides.count - 1].destination))
            if origin != nil { fitting += try rules[origin, nil] }
            if destination != nil { fitting += try rules[nil, destination] }
            if origin != nil, destination != nil { fitting += try rules[origin, destination] }
        }
        fitting.removeAll { rule in rule.routeID != nil && !rides.contains { $0.routeID == rule.routeID } }

        var found = try classesWithoutRules.filter { fare in try rides.allSatisfy { try isAgency(of: fare, on: $0) } }
        while let id = fitting.first?.fareID {
            let own = fitting.filter { $0.fareID == id }
            fitting.removeAll { $0.fareID == id }
            guard let fare = try classes[id].first else { continue }
            // A rule that names a route speaks for it, even if another agency runs it.
            let coversAll = try rides.allSatisfy { ride in
                try own.contains { try $0.routeID == nil ? isAgency(of: fare, on: ride) : $0.routeID == ride.routeID }
            }
            let contained = own.compactMap { $0.containedZoneID }
            if coversAll, try contained.isEmpty || (byZones && Set(contained) == zones(passedOn: rides)) {
                found.append(fare)
            }
        }
        return found
    }

    fileprivate func ticket(_ fare: FareClass, for rides: [FareRide]) throws -> Ticket {
        var ticket = try prices.ticket(id: fare.id, amount: fare.price, currency: fare.currency)
        guard ticket.price.minorUnits >= 0 else { throw FareDoubt("the price of \"\(fare.id)\" is negative") }
        ticket.legs = rides.map { $0.leg }
        return ticket
    }

    fileprivate func standing(of fare: FareClass) -> Standing {
        RiderWords.namesConcession(fare.id) ? .concession : idsWithoutRules.contains(fare.id) ? .unruled : .ruled
    }

    private func isAgency(of fare: FareClass, on ride: FareRide) throws -> Bool {
        guard let agencies, let agency = fare.agencyID else { return true }
        return try agencies[ride.routeID].first == agency
    }

    private func zones(passedOn rides: [FareRide]) throws -> Set<String> {
        Set(try rides.flatMap { $0.stops }.compactMap(zone))
    }
}

/// Tries every ticket for the first ride that is not yet paid for, with each set of later rides that it could cover too.
private struct CoverSearch {
    let tariff: ClassTariff
    let rides: [FareRide]
    private var known: [(open: Int, purchase: Purchase)] = []
    /// By the place of a ride, the lowest price of each standing for it alone, in minor units.
    private var lowestPrices: [Int: [ClassTariff.Standing: Int]] = [:]

    init(tariff: ClassTariff, rides: [FareRide]) {
        self.tariff = tariff
        self.rides = rides
    }

    /// `open` has a bit for each ride to be paid for.
    mutating func cheapest(covering open: Int) throws -> Purchase {
        guard open != 0 else { return Purchase() }
        if let purchase = known.first(where: { $0.open == open })?.purchase { return purchase }
        let places = rides.indices.filter { open & 1 << $0 != 0 }
        var best = try cheapest(covering: open & ~(1 << places[0]))
        best.unpricedCount += 1
        func consider(_ fare: FareClass, for covered: [Int]) throws {
            guard allows(fare, covered), try !covered.contains(where: { try undercuts(fare, on: $0) }) else { return }
            var purchase = try cheapest(covering: covered.reduce(open) { $0 & ~(1 << $1) })
            purchase.tickets.insert(try tariff.ticket(fare, for: covered.map { rides[$0] }), at: 0)
            if purchase.isBetter(than: best) { best = purchase }
        }

        var row: [Int] = []
        for place in places where place == places[0] + row.count {
            row.append(place)
            for fare in try classes(fitting: row, byZones: true) {
                try consider(fare, for: row)
            }
        }
        // A ticket that names no zones still holds after a ride that took another, as from bus to train to bus.
        let later = try places.dropFirst().map { ($0, Set(try classes(fitting: [$0], byZones: false).map(\.id))) }
        for fare in later.isEmpty ? [] : try classes(fitting: [places[0]], byZones: false) {
            var covered = [places[0]]
            for (place, fareIDs) in later where try fareIDs.contains(fare.id) && !undercuts(fare, on: place) {
                covered.append(place)
                if place >= places[0] + covered.count { try consider(fare, for: covered) }
            }
        }
        known.append((open, best))
        return best
    }

    /// Whether a fare is cheaper for a ride than all that speak for that ride more plainly.
    private mutating func undercuts(_ fare: FareClass, on place: Int) throws -> Bool {
        let standing = tariff.standing(of: fare)
        guard standing > .ruled else { return false }
        func price(_ fare: FareClass) throws -> Int { try tariff.ticket(fare, for: []).price.minorUnits }
        if lowestPrices[place] == nil {
            let prices = try classes(fitting: [place], byZones: true).map { (tariff.standing(of: $0), try price($0)) }
            lowestPrices[place] = Dictionary(prices, uniquingKeysWith: min)
        }
        guard let rival = lowestPrices[place]?.filter({ $0.key < standing }).values.min() else { return false }
        return try price(fare) < rival
    }

    private func classes(fitting places: [Int], byZones: Bool) throws -> [FareClass] {
        try tariff.classes(fitting: places.map { rides[$0] }, byZones: byZones)
    }

    /// Whether its transfers are enough, and last until the last vehicle is boarded. Staying seated is no transfer.
    private func allows(_ fare: FareClass, _ covered: [Int]) -> Bool {
        let transfers = covered.dropFirst().filter { !rides[$0].staysSeated || !covered.contains($0 - 1) }
        guard let last = transfers.last else { return true }
        return transfers.count <= fare.transfers ?? .max
            && rides[last].departsAt.unixTime - rides[covered[0]].departsAt.unixTime <= fare.transferSeconds ?? .max
    }
}
