import TransitModel

/// Rows as JSON for a page's script, column by column. Each value of a column is written once, and most repeat.
///
/// A column has its `name`, its distinct `values`, and for each row the place of its value in `codes`: equally many
/// digits, of base 64 and lowest first, from `?` to `~`. There are none where all rows have one value, or each has its own.
struct PageTable {
    private let rowCount: Int
    private var columns: [(name: String, json: [UInt8])]

    init<Row>(_ rows: [Row], columns: [(name: String, value: (Row) -> Datum)], by output: Output) {
        rowCount = rows.count
        self.columns = columns.map { name, value in
            var places: [[UInt8]: Int] = [:]
            var values: [Datum] = []
            let codes = rows.lazy.map(value).reduce(into: [Int]()) { codes, datum in
                let json = output.capture { output.appendJSON(datum) }
                let place = places[json] ?? values.count
                if place == values.count {
                    places[json] = place
                    values.append(datum)
                }
                codes.append(place)
            }
            let digits = Self.digits(of: values.count == rows.count ? [] : codes, below: values.count)
            let column = Datum.object([("name", .text(name)), ("values", .list(values)), ("codes", .text(digits))])
            // With a `<`, a feed's text could end the element.
            let pieces = output.capture { output.appendJSON(column) }
                .split(separator: UInt8(ascii: "<"), omittingEmptySubsequences: false)
            return (name, Array(pieces.joined(separator: #"\u003c"#.utf8)))
        }
    }

    var byteCount: Int { columns.reduce(0) { $0 + $1.json.count } }

    /// Drops columns until it is no larger than this, and gives their names. Figures of before go first, since their
    /// changes tell them, and names go last. Among equals the largest go. Where that is not enough, all stay.
    mutating func trim(toByteCount most: Int) -> [String] {
        func worth(_ name: String) -> Int {
            name.hasSuffix("_before") ? 0 : name.hasSuffix("_name") || ["label", "value"].contains(name) ? 2 : 1
        }
        let mainName = columns.first { worth($0.name) == 2 }?.name
        let spare = columns.filter { $0.name != mainName }
            .ordered { (worth($0.name), $1.json.count) < (worth($1.name), $0.json.count) }
        var (excess, dropped): (Int, [String]) = (byteCount - most, [])
        for column in spare where excess > 0 {
            excess -= column.json.count
            dropped.append(column.name)
        }
        guard excess <= 0 else { return [] }
        columns.removeAll { dropped.contains($0.name) }
        return dropped
    }

    func write(as id: Markup, to output: Output) throws {
        try output.append(line: #"<script type="application/json" id="\#(id)">{"count":\#(rowCount),"columns":["#)
        for (index, column) in columns.enumerated() {
            if index > 0 { output.append(",\n") }
            output.append(column.json)
        }
        try output.append(line: "]}</script>")
    }

    private static func digits(of codes: [Int], below limit: Int) -> String {
        let bits = Int.bitWidth - max(0, limit - 1).leadingZeroBitCount
        var digits: [UInt8] = []
        for code in codes {
            for shift in stride(from: 0, to: bits, by: 6) {
                digits.append(UInt8(ascii: "?") + UInt8(code >> shift & 63))
            }
        }
        return String(decoding: digits, as: UTF8.self)
    }
}
