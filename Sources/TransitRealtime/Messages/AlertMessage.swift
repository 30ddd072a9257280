import TransitModel
import TransitStore

/// An alert as a message has it: in all its languages and periods. Values of enums are kept as their numbers.
struct AlertMessage: Sendable {
    /// In Unix time. An absent end is open.
    struct TimeRange {
        var start: Int?
        var end: Int?

        func overlaps(_ window: Range<Int>) -> Bool {
            (start ?? .min) < window.upperBound && window.lowerBound < (end ?? .max)
        }
    }

    /// Something that the alert is about. All the fields that it has apply together.
    struct Selector {
        var agencyID: String?
        var routeID: String?
        var routeType: Int?
        var trip: TripDescriptor = TripDescriptor()
        var stopID: String?
        var direction: Int?
    }

    var entityID: String?
    private(set) var selectors: [Selector] = []
    private(set) var cause: Int?
    private(set) var effect: Int?
    private(set) var severity: Int?
    private(set) var url: TranslatedText = TranslatedText()
    private(set) var header: TranslatedText = TranslatedText()
    private(set) var details: TranslatedText = TranslatedText()
    private var activePeriods: [TimeRange] = []
    private var communicationPeriods: [TimeRange] = []
    /// When the service is affected, where the message tells that apart from when to show the alert.
    private(set) var impactPeriods: [TimeRange] = []

    /// When to show it. Never empty: an alert that names no period holds for as long as it is in the feed.
    ///
    /// The reference says to ignore `active_period` where either of the newer kinds is given.
    var periods: [TimeRange] {
        [communicationPeriods, impactPeriods, activePeriods].first { !$0.isEmpty } ?? [TimeRange()]
    }

    init(_ message: WireReader, budget: inout PartBudget) throws(WireError) {
        var message = message
        while let field = try message.next() {
            switch field {
            case (1, .bytes(let value)): activePeriods.append(try Self.period(value))
            case (2, .bytes(let value)): communicationPeriods.append(try Self.period(value))
            case (3, .bytes(let value)): impactPeriods.append(try Self.period(value))
            case (5, .bytes(let value)): selectors.append(try Self.selector(value))
            case (6, .varint(let value)): cause = value.int32
            case (7, .varint(let value)): effect = value.int32
            case (8, .bytes(let value)): try url.merge(value, budget: &budget)
            case (10, .bytes(let value)): try header.merge(value, budget: &budget)
            case (11, .bytes(let value)): try details.merge(value, budget: &budget)
            case (14, .varint(let value)): severity = value.int32
            default: continue
            }
            try budget.spend()
        }
    }

    private static func period(_ message: WireReader) throws(WireError) -> TimeRange {
        var message = message
        var period = TimeRange()
        while let field = try message.next() {
            if case (1, .varint(let value)) = field { period.start = value.unixTime }
            if case (2, .varint(let value)) = field { period.end = value.unixTime }
        }
        return period
    }

    private static func selector(_ message: WireReader) throws(WireError) -> Selector {
        var message = message
        var selector = Selector()
        while let field = try message.next() {
            switch field {
            case (1, .bytes(let value)): selector.agencyID = value.trimmed.text
            case (2, .bytes(let value)): selector.routeID = value.trimmed.text
            case (3, .varint(let value)): selector.routeType = value.int32
            case (4, .bytes(let value)): try selector.trip.merge(value)
            case (5, .bytes(let value)): selector.stopID = value.trimmed.text
            case (6, .varint(let value)): selector.direction = value.uint32
            default: break
            }
        }
        // Producers give the route and the direction beside the trip, inside it, or in both places.
        selector.routeID = selector.routeID ?? selector.trip.routeID
        selector.direction = selector.direction ?? selector.trip.direction
        selector.trip.routeID = selector.trip.routeID ?? selector.routeID
        selector.trip.direction = selector.trip.direction ?? selector.direction
        return selector
    }
}

/// One text in several languages.
struct TranslatedText: Sendable {
    struct Translation {
        let text: String
        /// A BCP 47 tag.
        let language: String?
    }

    private var translations: [Translation] = []

    /// The translation in the language asked for, else the untagged one, else that in the agency's, else the first.
    func best(asked: String?, agency: String?) -> Translation? {
        translation(in: asked) ?? translations.first { $0.language == nil } ?? translation(in: agency)
            ?? translations.first
    }

    private func translation(in language: String?) -> Translation? {
        LanguageTag(language).fallbacks(among: translations.map { LanguageTag($0.language) }).first.map {
            translations[$0]
        }
    }

    mutating func merge(_ message: WireReader, budget: inout PartBudget) throws(WireError) {
        var message = message
        while let field = try message.next() {
            guard case (1, .bytes(var translation)) = field else { continue }
            var text: String?
            var language: String?
            while let field = try translation.next() {
                if case (1, .bytes(let value)) = field { text = value.text }
                if case (2, .bytes(let value)) = field { language = value.text }
            }
            try budget.spend()
            if let text { translations.append(Translation(text: text, language: language)) }
        }
    }
}
