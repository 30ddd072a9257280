import TransitModel
import TransitSQLite

/// Up to 64 numbers of one column of a shape. Each is `(base + digits) / divisor`, to the last bit.
///
/// The divisor is a power of ten for numbers with few decimals, else a power of two. A null base is a blank column.
package struct PackedColumn {
    private var base: SQLiteValue = .null
    private var divisor: Double = 1
    private var width: Int = 0
    private var digits: [UInt8] = []
    private var scaled: [Int] = []

    package init() {}

    /// Packs whole numbers. False means that they lie too far apart; a single number always fits.
    package mutating func pack(integers: [Int]) -> Bool {
        scaled = integers
        return packScaled(divisor: 1)
    }

    /// Packs numbers that are all finite or all NaN, for blank. False means that they differ too much in size.
    package mutating func pack(_ numbers: [Double]) -> Bool {
        if let first = numbers.first, first.isNaN || numbers.count == 1 {
            (base, divisor, width) = (first.isNaN ? .null : .real(first), 1, 0)
            digits.removeAll(keepingCapacity: true)
            return true
        }
        // A divisor that is too small nearly always fails on the first number, so the search costs little.
        for divisor in sequence(first: 1.0, next: { $0 * 10 }).prefix(13) where scale(numbers, by: divisor) {
            return packScaled(divisor: divisor)
        }
        let smallestStep = numbers.lazy.filter { $0 != 0 }.map(\.ulp).min() ?? 1
        return scale(numbers, by: 1 / smallestStep) && packScaled(divisor: 1 / smallestStep)
    }

    /// Appends the four cells of `_shape_chunks` that hold the column.
    func append(to batch: inout RowBatch) {
        batch.append(base)
        batch.append(divisor)
        batch.append(width)
        digits.withUnsafeBytes { batch.append(blob: $0) }
    }

    /// The four cells that hold the column `name` of the chunk `chunk`.
    static func cellsSQL(_ name: String, chunk: String) -> String {
        ["base", "divisor", "width", "digits"].map { "\(chunk).\(name)_\($0)" }.joined(separator: ", ")
    }

    /// Reads the cells of `cellsSQL`, from `column` on. A blank column has no numbers.
    static func numbers(in row: ResultSet, from column: Int, count: Int) throws -> [Double] {
        guard !row.isNull(at: column) else { return [] }
        guard !row.isReal(at: column) else { return Array(repeating: row.double(at: column), count: count) }
        let divisor = row.double(at: column + 1)
        return try integers(in: row, from: column, count: count).map { Double($0) / divisor }
    }

    /// Like `numbers`, before the division.
    static func integers(in row: ResultSet, from column: Int, count: Int) throws -> [Int] {
        let (base, width, digits) = (row.int(at: column), row.int(at: column + 2), row.bytes(at: column + 3))
        return try (0..<count).map { index in
            guard let number = FixedWidthDigits.number(in: digits, at: index &* width, width: width) else {
                throw TransitError.damaged("a shape cannot be read")
            }
            return base &+ number
        }
    }

    /// SQL for the number at place `index` in the column `name` of the chunk `chunk`, before the division.
    static func scaledSQL(_ name: String, chunk: String, index: String) -> String {
        let column = "\(chunk).\(name)"
        // `substr` of an empty BLOB is NULL.
        return "(\(column)_base + coalesce(CAST(substr(\(column)_digits, 1 + \(index) * \(column)_width, "
            + "\(column)_width) AS INTEGER), 0))"
    }

    static func valueSQL(_ name: String, chunk: String, index: String) -> String {
        "\(scaledSQL(name, chunk: chunk, index: index)) / \(chunk).\(name)_divisor"
    }

    /// Fills `scaled`, if dividing it by `divisor` gives each number back.
    private mutating func scale(_ numbers: [Double], by divisor: Double) -> Bool {
        // Adding 2^52 and taking it away rounds with no call and no branch, so that numbers are tested side by side.
        func nearest(_ number: Double) -> Double {
            let product = number * divisor
            let shift = Double(signOf: product, magnitudeOf: product.magnitude < 0x1p52 ? 0x1p52 : 0)
            return product + shift - shift
        }
        func misfits(_ number: Double) -> Int {
            (nearest(number) / divisor == number ? 0 : 1) | (nearest(number).magnitude < 0x1p61 ? 0 : 1)
        }
        guard misfits(numbers.first ?? 0) == 0, numbers.reduce(0, { $0 | misfits($1) }) == 0 else { return false }
        scaled = numbers.map { Int(nearest($0)) }
        return true
    }

    private mutating func packScaled(divisor: Double) -> Bool {
        let (least, most) = scaled.reduce((Int.max, Int.min)) { (min($0.0, $1), max($0.1, $1)) }
        let (spread, overflow) = most.subtractingReportingOverflow(least)
        width = FixedWidthDigits.width(of: spread)
        guard !overflow, width <= 18 else { return false }
        (base, self.divisor) = (.integer(least), divisor)
        digits.removeAll(keepingCapacity: true)
        let scaled = scaled
        FixedWidthDigits.append(count: scaled.count, width: width, to: &digits) { scaled[$0] - least }
        return true
    }
}
