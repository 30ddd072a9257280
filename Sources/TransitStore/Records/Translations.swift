import TransitModel

/// Puts the names in stored rows into one language. A feed's translations are read when its first name is needed.
package final class Translations {
    private let language: String
    private let table: TranslationsTable
    private let feeds: FeedCatalog
    package var onNote: (String) -> Void
    /// For each feed, its translations in each language that will do, best first.
    private var loaded: [FeedKey: [[TranslationsTable.Original: String]]] = [:]

    /// `onNote` hears of each feed that has nothing in the language.
    package init(into language: String, from tables: Tables, feeds: FeedCatalog, onNote: @escaping (String) -> Void) {
        self.language = language
        table = TranslationsTable(database: tables.database)
        self.feeds = feeds
        self.onNote = onNote
    }

    package func translated(_ stop: StoredStop) throws -> StoredStop {
        let row = stop.row
        func text(_ original: String?, _ field: String) throws -> String? {
            try self.text(original, table: "stops", field: field, of: stop.key, id: row.id)
        }
        var translated = stop
        translated.untranslatedName = row.name
        translated.row.name = try text(row.name, "stop_name")
        translated.row.details = try text(row.details, "stop_desc")
        return translated
    }

    package func translated(_ route: StoredRoute) throws -> StoredRoute {
        let row = route.row
        func text(_ original: String?, _ field: String) throws -> String? {
            try self.text(original, table: "routes", field: field, of: route.key, id: row.id)
        }
        var translated = row
        translated.shortName = try text(row.shortName, "route_short_name")
        translated.longName = try text(row.longName, "route_long_name")
        translated.name = translated.shortName ?? translated.longName ?? row.id
        translated.details = try text(row.details, "route_desc")
        translated.agencyName = try self.text(
            row.agencyName, table: "agency", field: "agency_name", of: route.key, id: row.agencyID)
        return StoredRoute(key: route.key, row: translated, sortOrder: route.sortOrder)
    }

    /// The call's own headsign.
    package func headsign(at call: PatternStop, of trip: StoredTrip) throws -> String? {
        try text(
            call.headsign, table: "stop_times", field: "stop_headsign", of: trip.key, id: trip.id,
            subID: "\(call.sequence)")
    }

    /// A translation for the record outranks one for its text. With neither, the text stays as it is.
    func text<Table>(
        _ original: String?, table: String, field: String, of key: Key<Table>, id: String?, subID: String? = nil
    ) throws -> String? {
        guard let original else { return nil }
        let subjects: [TranslationsTable.Original] = [
            .record(table: table, field: field, id: id ?? "", subID: subID),
            .text(table: table, field: field, original),
            .text(table: "", field: "", original),
        ]
        for texts in try translations(of: feeds.feed(of: key)) {
            for subject in subjects {
                if let text = texts[subject] { return text }
            }
        }
        return original
    }

    private func translations(of feed: StoredFeed) throws -> [[TranslationsTable.Original: String]] {
        if let known = loaded[feed.key] { return known }
        let offered = try table.languages(of: feed.key)
        let tags = try offered.map { LanguageTag($0) } + [LanguageTag(table.ownLanguage(of: feed.key))]
        let fallbacks = LanguageTag(language).fallbacks(among: tags)
        if fallbacks.isEmpty {
            let others = offered.isEmpty ? "" : ", only in \(offered.joined(separator: ", "))"
            onNote("Feed \"\(feed.name)\" has no translated names in \"\(language)\"\(others).")
        }
        // What fits worse than the feed's own language is of no use: `ja` must not take `ja-Hrkt` in a Japanese feed.
        let useful = try fallbacks.prefix { $0 < offered.count }.map {
            try table.translations(of: feed.key, in: offered[$0])
        }
        loaded[feed.key] = useful
        return useful
    }
}
