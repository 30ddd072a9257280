import Synchronization
import TestSupport
import Testing
import TransitKit

struct TranslationTests {
    static let current: String = """
        table_name,field_name,language,translation,record_id,record_sub_id,field_value
        stops,stop_name,fr,Aulne,A,,\nstops,stop_name,fr,Wrong,,,Alder\nstops,stop_name,fr,Bouleau,,,Birch
        stops,stop_name,fr-CA,Merisier,B,,\nroutes,route_long_name,FR,Anneau,R,,\ntrips,trip_headsign,fr,Ville,T,,
        stop_times,stop_headsign,fr,Gare,T,2,\nstops,stop_name,en-Dsrt,Deseret,A,,
        """
    static let older: String = """
        trans_id,lang,translation
        Alder,fr,Aulne\nBirch,fr,Bouleau\nBirch,fr-CA,Merisier\nRing,fr,Anneau\nTown,fr,Ville\nStation,fr,Gare
        Alder,en-Dsrt,Deseret
        """

    private func feeds(_ translations: String) throws -> TestDatabase {
        try TestDatabase(
            TestFeed([
                "translations.txt": translations, "feed_info.txt": "feed_publisher_name,feed_lang\nExample,en\n",
                "routes.txt": "route_id,route_long_name,route_type\nR,Ring,3\n",
                "trips.txt": "route_id,service_id,trip_id,trip_headsign\nR,daily,T,Town\n",
                "stop_times.txt": """
                trip_id,departure_time,stop_id,stop_sequence,stop_headsign
                T,08:00:00,A,1,\nT,08:10:00,B,2,Station\nT,08:20:00,C,3,
                """,
            ]))
    }

    @Test(
        arguments: [current, older],
        [
            ("fr", "Aulne Anneau Ville, Bouleau Anneau Gare, Cedar Anneau Ville"),
            ("fr-ca", "Aulne Anneau Ville, Merisier Anneau Gare, Cedar Anneau Ville"),
            ("en", "Alder Ring Town, Birch Ring Station, Cedar Ring Town"),
        ])
    func namesComeInTheNearestLanguage(translations: String, expected: (language: String, rows: String)) throws {
        let feeds = try feeds(translations)
        let database = TransitDatabase(path: feeds.path, settings: QuerySettings(language: expected.language))
        let rows = try withExtendedLifetime(feeds) { try database.trip(TripQuery(id: "T")).rows }
        let texts = rows.map { [$0.stopName, $0.routeName, $0.headsign].compactMap { $0 }.joined(separator: " ") }
        #expect(texts.joined(separator: ", ") == expected.rows)
    }

    @Test func everyKindOfQueryIsTranslatedAndTakesEitherName() throws {
        let feeds = try feeds(Self.current)
        defer { withExtendedLifetime(feeds) {} }
        let database = TransitDatabase(
            path: feeds.path, settings: QuerySettings(matchesNamesExactly: true, language: "fr"))
        for name in ["Alder", "Aulne"] {
            #expect(try database.departures(DepartureQuery(stop: name)).rows.map(\.tripHeadsign) == ["Ville"])
        }
        #expect(try database.stops().rows.map(\.name) == ["Aulne", "Bouleau", "Cedar"])
        #expect(try database.search(SearchQuery("birch")).rows.map(\.name) == ["Bouleau"])
        #expect(try database.routes(RouteQuery(routes: ["anneau"])).rows.map(\.name) == ["Anneau"])
        var plan = PlanQuery(from: "B", to: "C")
        plan.options.maxWalk = 400
        let leg = try database.plan(plan).rows.first?.legs.first
        #expect(leg?.from.stop?.name == "Bouleau" && leg?.ride?.headsign == "Gare")
    }

    @Test func aLanguageThatTheFeedLacksIsRemarkedOn() throws {
        let feeds = try feeds(Self.older)
        defer { withExtendedLifetime(feeds) {} }
        let notes = Mutex<[String]>([])
        let settings = QuerySettings(language: "de") { note in notes.withLock { $0.append(note) } }
        #expect(try TransitDatabase(path: feeds.path, settings: settings).stops().rows.first?.name == "Alder")
        #expect(
            notes.withLock { $0 } == [#"Feed "default" has no translated names in "de", only in en-Dsrt, fr, fr-CA."#])
    }
}
