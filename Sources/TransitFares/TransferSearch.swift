import TransitQuery
import TransitStore

/// Finds what one payer pays for a journey's legs, by fare_transfer_rules.txt. A leg may match rules of several groups,
/// and the dearer may have the better transfer, so the cheapest way is kept for each state that a leg can end in.
struct TransferSearch {
    /// The values of `fare_transfer_type`, where A and B are the legs and AB is the transfer.
    private enum Charge: Int {
        case firstLegAndTransfer, bothLegsAndTransfer, transferAlone
    }

    /// Transfers in a row by the rules from one group to the same, which share their count and their time limit.
    private struct Chain: Equatable {
        let fromCell: String?
        let toCell: String?
        let firstLeg: Int
    }

    /// All that the next leg's price depends on.
    private struct State: Equatable {
        var groupID: String?
        /// Whether the last leg was reached by a transfer. If not, the last ticket is its own.
        var hasTransferred: Bool = false
        var chain: Chain?
    }

    private typealias Way = (state: State, purchase: Purchase)

    let tariff: ProductTariff
    let payer: ProductTariff.Payer
    let legs: [FareLeg]

    func cheapest() throws -> Purchase {
        var ways: [Way] = [(State(), Purchase())]
        for (index, leg) in legs.enumerated() {
            var next: [Way] = []
            let tickets = try tickets(for: leg)
            for way in ways {
                var onward: [Way] = []
                for (rule, ticket) in tickets {
                    let transfers = try transfers(after: way, to: index, in: rule.groupID, by: ticket)
                    onward += transfers
                    guard transfers.isEmpty, !rule.isOnlyForTransfers else { continue }
                    onward.append((State(groupID: rule.groupID), way.purchase))
                    onward[onward.count - 1].purchase.tickets.append(ticket)
                }
                if onward.isEmpty {
                    onward = [(State(), way.purchase)]
                    onward[0].purchase.unpricedCount += leg.rides.count
                }
                for way in onward {
                    guard let rival = next.firstIndex(where: { $0.state == way.state }) else {
                        next.append(way)
                        continue
                    }
                    if way.purchase.isBetter(than: next[rival].purchase) { next[rival] = way }
                }
            }
            ways = next
        }
        return ways.map { $0.purchase }.min { $0.isBetter(than: $1) } ?? Purchase()
    }

    /// A concession is only for those who chose a medium that has nothing else.
    private func tickets(for leg: FareLeg) throws -> [(rule: FareLegRule, ticket: Ticket)] {
        let offers = try leg.rules.compactMap { rule in
            try tariff.offer(of: rule.productID, to: payer).map { (rule, $0) }
        }
        let ordinary = offers.filter { !$0.1.isConcession }
        return (ordinary.isEmpty && payer.hasChosenMedium ? offers : ordinary).map { rule, offer in
            var ticket = offer.ticket
            ticket.legs = leg.rides.map { $0.leg }
            return (rule, ticket)
        }
    }

    /// The ways on to a leg in a group, for which `ticket` is the price without a transfer. Empty where no rule applies.
    private func transfers(after way: Way, to index: Int, in groupID: String?, by ticket: Ticket) throws -> [Way] {
        guard legs[index].followsOwnFeed, let from = way.state.groupID, let to = groupID else { return [] }
        // A blank stands for the groups that its column does not list.
        let fromCell = try tariff.transferRules.lists(from, in: "from_leg_group_id") ? from : nil
        let toCell = try tariff.transferRules.lists(to, in: "to_leg_group_id") ? to : nil
        var chain: Chain?
        if fromCell == toCell || from == to {
            let earlier = way.state.chain.flatMap { $0.fromCell == fromCell && $0.toCell == toCell ? $0 : nil }
            chain = earlier ?? Chain(fromCell: fromCell, toCell: toCell, firstLeg: index - 1)
        }
        let firstLeg = chain?.firstLeg ?? index - 1

        var usable: [(rule: FareTransferRule, offer: ProductTariff.Offer?)] = []
        for rule in try tariff.transferRules[fromCell, toCell] {
            guard try mostTransfers(by: rule) >= index - firstLeg,
                try isInTime(rule, from: legs[firstLeg], to: legs[index])
            else { continue }
            let offer = try rule.productID.flatMap { try tariff.offer(of: $0, to: payer) }
            if rule.productID == nil || offer != nil { usable.append((rule, offer)) }
        }
        if usable.contains(where: { $0.offer?.isConcession != true }) {
            usable.removeAll { $0.offer?.isConcession == true }
        }
        let fewest = try usable.map { try mostTransfers(by: $0.rule) }.min()
        return try usable.filter { try mostTransfers(by: $0.rule) == fewest }.map { rule, offer in
            var purchase = way.purchase
            try charge(rule, for: offer?.ticket, to: ticket, isFirst: !way.state.hasTransferred, in: &purchase.tickets)
            return (State(groupID: to, hasTransferred: true, chain: chain), purchase)
        }
    }

    /// `tickets` end with one that covers the leg before.
    private func charge(
        _ rule: FareTransferRule, for product: Ticket?, to next: Ticket, isFirst: Bool, in tickets: inout [Ticket]
    ) throws {
        guard let charge = rule.type.flatMap(Charge.init) else {
            throw FareDoubt("a transfer rule has no usable fare_transfer_type")
        }
        var transfer = product
        transfer?.legs = next.legs
        let last = tickets.count - 1
        if charge == .bothLegsAndTransfer {
            tickets += [transfer, next].compactMap { $0 }
        } else if charge == .transferAlone, isFirst {
            let legs = tickets[last].legs + next.legs
            if let transfer { tickets[last] = transfer } else { tickets[last].price.minorUnits = 0 }
            tickets[last].legs = legs
        } else if let transfer {
            tickets.append(transfer)
        } else {
            tickets[last].legs += next.legs
        }
    }

    private func mostTransfers(by rule: FareTransferRule) throws -> Int {
        guard let count = rule.count, count != -1 else { return .max }
        guard count > 0 else { throw FareDoubt("a transfer rule has a transfer_count of \(count)") }
        return count
    }

    /// A limit of no known type will do where all four types agree.
    private func isInTime(_ rule: FareTransferRule, from first: FareLeg, to last: FareLeg) throws -> Bool {
        guard let limit = rule.limitSeconds else { return true }
        let (start, change) = (first.first.departsAt.unixTime, first.last.arrivesAt.unixTime)
        let (boarding, end) = (last.first.departsAt.unixTime, last.last.arrivesAt.unixTime)
        let byType = [end - start, boarding - start, boarding - change, end - change].map { $0 <= limit }
        if let type = rule.limitType, byType.indices.contains(type) { return byType[type] }
        guard !byType.contains(!byType[0]) else {
            throw FareDoubt("a transfer rule has a duration_limit with no usable duration_limit_type")
        }
        return byType[0]
    }
}
