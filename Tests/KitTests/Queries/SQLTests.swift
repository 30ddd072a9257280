import Foundation
import TestSupport
import Testing
import TransitKit

struct SQLTests {
    private let feeds: TestDatabase

    init() throws {
        feeds = try TestDatabase(fixture: "namesakes")
    }

    @Test func bindsParametersAndHasOurFunctions() throws {
        let text = """
            SELECT fold(stop_name) AS x, round(distance_m(stop_lat, stop_lon, :lat, 13.4)) AS x, fold(NULL) AS x_2
            FROM stops WHERE stop_id = :id; -- a comment
            """
        let row = try #require(
            try feeds.database.sql(SQLQuery(text, parameters: ["id": "gorli", "lat": 52.56])).rows.first)
        #expect(row.columns == ["x", "x_3", "x_2"])
        #expect(row.values == ["u gorlitzer strasse", 1112.0, .null])
    }

    @Test(arguments: [
        "DELETE FROM _stops", "CREATE TEMP TABLE t(x)", "ATTACH ':memory:' AS other", "PRAGMA user_version = 9",
        "COMMIT",
        "VACUUM", "SELECT 1; SELECT 2", "", "SELEC 1", "SELECT :missing", "SELECT json('{')", "SELECT 1\0 x",
    ])
    func refuses(text: String) throws {
        #expect(#expect(throws: TransitError.self) { try feeds.database.sql(SQLQuery(text)) }?.code == .invalidInput)
        #expect(try feeds.database.stops().rows.count == 15)
    }

    @Test func typedTextIsANumberOnlyIfNothingIsLost() {
        #expect(
            ["7", "-1.5", "007", "1.50", "1e5", "nan"].map(SQLValue.init(guessingTypeOf:)) == [
                7, -1.5, "007", "1.50", "1e5", "nan",
            ])
    }

    @Test func theSchemaHasTheTypesThatValuesHave() throws {
        let columns = try feeds.database.schema().rows
        #expect(Set(columns.map(\.table)).isSuperset(of: ["stops", "stop_times", "service_days"]))
        for column in columns {
            let sql =
                "SELECT upper(typeof(\(column.name))) FROM \(column.table) WHERE \(column.name) IS NOT NULL LIMIT 1"
            #expect(
                try feeds.database.sql(SQLQuery(sql)).rows.allSatisfy { $0.values == [.text(column.type)] }, "\(column)"
            )
        }
        #expect(throws: TransitError.self) { try feeds.database.schema(table: "_stops") }
    }
}
