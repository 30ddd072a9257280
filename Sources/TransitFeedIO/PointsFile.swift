import TransitCSV
import TransitModel
import TransitSystem

/// A CSV file of points. It is read as forgivingly as a feed's files are, but no row is ever skipped.
package struct PointsFile {
    // Each column's names, of which the first that the file has counts.
    private static let idNames: [String] = ["id", "stop_id", "name"]
    private static let latitudeNames: [String] = ["lat", "latitude", "stop_lat", "y"]
    private static let longitudeNames: [String] = ["lon", "lng", "long", "longitude", "stop_lon", "x"]

    private let name: String
    private var csv: CSVReader
    /// Whether the last position that had decimals had a comma before them.
    private var writesDecimalCommas: Bool = false

    /// `-` is standard input. `opportunities` are further columns, of numbers. Nil means all that hold only numbers.
    package static func places(at path: String, opportunities: [String]?, encoding: String?) throws -> MatrixPlaces {
        let name = path == "-" ? "standard input" : path
        do {
            let file = try path == "-" ? File(duplicating: STDIN_FILENO, name: name) : File(path: path)
            let csv = try CSVReader(
                DecodedText(file, encoding: encoding),
                knownNames: Set(idNames + latitudeNames + longitudeNames))
            var reader = PointsFile(name: name, csv: csv)
            return try reader.places(opportunities: opportunities)
        } catch let error as CSVError {
            throw TransitError(error, in: name, canBeSkipped: false)
        }
    }

    private mutating func places(opportunities: [String]?) throws -> MatrixPlaces {
        try refuseRepeatedColumns()
        let id = try column(Self.idNames, remedy: "Name the column that tells the points apart id, or add one.")
        let latitude = try column(Self.latitudeNames, remedy: "Name the column of latitudes lat.")
        let longitude = try column(Self.longitudeNames, remedy: "Name the column of longitudes lon.")
        let amounts = try (opportunities ?? otherColumns).map {
            (name: $0, column: try column([HeaderName.normal($0)], remedy: "Ask for one of those."))
        }
        // By column: the first line that holds no number there.
        var linesOfText: [String: Int] = [:]
        var (shortLines, negativeLines) = ([Int](), [Int]())
        var points: [MatrixPoint] = []
        var lineOfID: [String: Int] = [:]
        while let row = try csv.next() {
            // Even a blank cell too many shows that a comma has moved the others.
            guard !csv.rowIsLong else {
                throw fault(
                    "there are more cells than columns", in: row,
                    advice: "Put quotes around text with commas, and write numbers with no mark between thousands.")
            }
            var point = MatrixPoint(id: row[id].string, coordinate: try position(in: row, latitude, longitude))
            guard !point.id.isEmpty else { throw fault("the id is blank", in: row, advice: "Give each point an id.") }
            if let line = lineOfID.updateValue(row.line, forKey: point.id) {
                throw fault(
                    "the id \"\(point.id)\" is that of line \(line) too", in: row,
                    advice: "Give each point an id of its own.")
            }
            for (name, column) in amounts {
                point.opportunities[name] = amount(in: row, column)
                guard point.opportunities[name] == nil else { continue }
                guard opportunities == nil else { throw notANumber(in: row, column) }
                linesOfText[name] = linesOfText[name] ?? row.line
            }
            if amounts.contains(where: { row.ends(before: $0.column) }) { shortLines.append(row.line) }
            if point.opportunities.values.contains(where: { $0 < 0 }) { negativeLines.append(row.line) }
            points.append(point)
        }
        guard !points.isEmpty else {
            throw TransitError(.invalidInput, "\(name) has no points", advice: "Give a row for each, under the header.")
        }
        let leftOut: [String] =
            opportunities == nil ? dropColumnsOfNoAmounts(from: &points, linesOfText: linesOfText) : []
        var places = MatrixPlaces.points(points)
        places.warnings =
            leftOut + warnings(of: "the row ends before an amount, which counts as 0", on: shortLines)
            + warnings(of: "an amount is negative, and lowers the sums", on: negativeLines)
        return places
    }

    /// Those that neither name a point nor place it.
    private var otherColumns: [String] {
        let known = Self.idNames + Self.latitudeNames + Self.longitudeNames + ["fid", ""]
        return csv.header.filter { !known.contains(HeaderName.normal($0)) }
    }

    /// Returns a warning for each that has some numbers, since that was most likely meant to be counted.
    private func dropColumnsOfNoAmounts(from points: inout [MatrixPoint], linesOfText: [String: Int]) -> [String] {
        var leftOut: [String] = []
        for name in otherColumns {
            if points.contains(where: { $0.opportunities[name, default: 0] != 0 }) {
                guard let line = linesOfText[name] else { continue }
                leftOut += warnings(of: "\(name) is not a plain number, so that column is left out", on: [line])
            }
            for index in points.indices { points[index].opportunities[name] = nil }
        }
        return leftOut
    }

    private func warnings(of trouble: String, on lines: [Int]) -> [String] {
        guard let first = lines.first else { return [] }
        return ["\(name) line \(first)\(lines.count > 1 ? " and \(lines.count - 1) more" : ""): \(trouble)"]
    }

    private func refuseRepeatedColumns() throws {
        var names: Set<String> = []
        for column in csv.header where !column.isEmpty && !names.insert(HeaderName.normal(column)).inserted {
            throw TransitError(
                .invalidInput, "\(name) line \(csv.headerLine): the column \"\(column)\" is given twice",
                advice: "Rename or delete one of the two.")
        }
    }

    private func column(_ names: [String], remedy: String) throws -> Int {
        let header = csv.header.map(HeaderName.normal)
        if let column = names.lazy.compactMap(header.firstIndex(of:)).first { return column }
        throw TransitError(
            .invalidInput, "\(name) has no column \"\(names[0])\"",
            advice: header.isEmpty
                ? "Give a CSV file with the columns id, lat and lon."
                : "Its columns are \(csv.header.prefix(20).joined(separator: ", ")). \(remedy)")
    }

    private mutating func position(in row: CSVRow, _ latitude: Int, _ longitude: Int) throws -> Coordinate {
        let position = Coordinate(
            latitude: try degrees(in: row, latitude),
            longitude: try degrees(in: row, longitude))
        func has(_ mark: Unicode.Scalar) -> Bool {
            row[latitude].contains(UInt8(ascii: mark)) || row[longitude].contains(UInt8(ascii: mark))
        }
        if has(",") || has(".") { writesDecimalCommas = has(",") }
        guard position.isValid else {
            throw fault(
                "\(row[latitude].string), \(row[longitude].string) is not a position", in: row,
                advice: position.swapped.isValid
                    ? "Latitude and longitude may be swapped. Check the names of their columns."
                    : "Give degrees in WGS 84: a latitude from -90 to 90, and a longitude from -180 to 180.")
        }
        return position
    }

    /// A blank cell, or R's `NA`, is none. The decimal mark is that of the positions. The other may part thousands, so
    /// that is no number.
    private func amount(in row: CSVRow, _ column: Int) -> Double? {
        if row[column].isEmpty || row[column].string == "NA" { return 0 }
        if writesDecimalCommas, row[column].contains(UInt8(ascii: ".")) { return nil }
        return Numbers.real(row[column], decimalComma: writesDecimalCommas)
    }

    private func degrees(in row: CSVRow, _ column: Int) throws -> Double {
        guard let number = Numbers.real(row[column], decimalComma: true) else {
            throw notANumber(in: row, column)
        }
        return number
    }

    private func notANumber(in row: CSVRow, _ column: Int) -> TransitError {
        fault(
            "\(csv.header[column]) is \(row[column].isEmpty ? "blank" : "\"\(row[column].string)\"")", in: row,
            advice:
                "Give a plain number, with no unit, no marks between its thousands, and one decimal mark for the file.")
    }

    private func fault(_ message: String, in row: CSVRow, advice: String) -> TransitError {
        TransitError(.invalidInput, "\(name) line \(row.line): \(message)", advice: advice)
    }
}
