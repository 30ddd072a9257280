import TransitQuery
import TransitStore

/// One way to pay for some rides of one feed.
struct Purchase {
    var tickets: [Ticket] = []
    /// The rides that none of them covers.
    var unpricedCount: Int = 0
    /// What the feed lacks for those, if it is more than their fares.
    var hint: String?

    /// It covers more rides, or costs less, or takes fewer tickets. Where a feed sells a ticket in two currencies, their
    /// amounts say nothing of each other, so the alphabet picks one.
    func isBetter(than other: Purchase) -> Bool {
        rank < other.rank
    }

    /// A mix of currencies has no total, and comes after every code.
    private var rank: (Int, String, Int, Int) {
        (unpricedCount, tickets.total?.currency ?? "~", tickets.reduce(0) { $0 + $1.price.minorUnits }, tickets.count)
    }
}

/// A reason not to trust any price that a feed's rules would give a journey.
struct FareDoubt: Error {
    let reason: String

    init(_ reason: String) {
        self.reason = reason
    }
}

/// Makes tickets from the rows of a file of prices.
struct PriceList {
    private let file: String
    private let feedName: String
    /// An import keeps the first of two rows with one key, which need not have the right price.
    private let repeatedRows: Notice?

    init(file: String, of feed: StoredFeed, notices: [Notice]) {
        self.file = file
        feedName = feed.name
        repeatedRows = notices.first { $0.code == NoticeKind.duplicateKey.rawValue && $0.file.lowercased() == file }
    }

    func ticket(id: String, amount: String?, currency: String?) throws -> Ticket {
        guard let price = Money(amount: amount, currency: currency) else {
            throw FareDoubt("\"\(id)\" has no usable price or currency in \(file)")
        }
        if let repeatedRows {
            let cells = repeatedRows.examples.flatMap {
                [$0.value?[...] ?? ""] + ($0.value ?? "").split(separator: ",")
            }
            guard repeatedRows.count == repeatedRows.examples.count, !cells.contains(id[...]) else {
                throw FareDoubt("\(file) has several rows for one ticket")
            }
        }
        return Ticket(feed: feedName, id: id, price: price)
    }
}
