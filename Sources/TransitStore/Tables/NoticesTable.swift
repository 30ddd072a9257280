import TransitModel
import TransitSQLite

/// `_notices` and `_notice_examples`: what each feed's import had to say.
package struct NoticesTable {
    let database: Database

    package func notices(of feed: StoredFeed) throws -> [Notice] {
        let keys = feed.keys.bounds
        let examples = try database.fetchAll(
            "SELECT notice_key, line, field, value FROM _notice_examples WHERE example_key BETWEEN ? AND ?", keys
        ) { row in
            let example = Notice.Example(
                line: row.optionalInt(at: 1), field: row.optionalString(at: 2), value: row.optionalString(at: 3))
            return (row.int(at: 0), [example])
        }
        let examplesByNotice = Dictionary(examples, uniquingKeysWith: +)
        return try database.fetchAll(
            "SELECT notice_key, code, severity, file, count, message FROM _notices WHERE notice_key BETWEEN ? AND ?",
            keys
        ) { row in
            Notice(
                feed: feed.name, code: row.string(at: 1), severity: Notice.Severity(rawValue: row.string(at: 2)),
                file: row.string(at: 3), count: row.int(at: 4), message: row.string(at: 5),
                examples: examplesByNotice[row.int(at: 0)] ?? [])
        }
    }
}

extension BatchWriter {
    /// Writes all of a feed's notices, with their examples.
    package func write(_ all: [Notice]) throws {
        var notices = TableWriter<NoticesTable>(.notices, writer: self)
        var examples = TableWriter<Notice.Example>(.noticeExamples, writer: self)
        for notice in all {
            let key = notices.nextKey
            try notices.append(
                row: key, notice.code, notice.severity.rawValue, notice.file, notice.count, notice.message)
            for example in notice.examples {
                try examples.append(row: examples.nextKey, key, example.line, example.field, example.value)
            }
        }
        try notices.finish()
        try examples.finish()
    }
}
