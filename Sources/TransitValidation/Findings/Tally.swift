/// Where in a feed a finding is.
typealias Spot = Finding.Example

/// Counts the findings of one code. Only a few are described, so the rest cost no memory and little time.
final class Tally {
    /// Past this many findings, only one in `sampleInterval` is looked at for a new cause.
    private static let examinedInFull: Int = 100_000
    private static let sampleInterval: Int = 101

    let code: Code
    private(set) var count: Int = 0
    private var examples: ExamplePicker

    init(code: Code, exampleLimit: Int) {
        self.code = code
        examples = ExamplePicker(limit: exampleLimit)
    }

    var finding: Finding {
        Finding(
            code: code.name, severity: code.severity, count: count, message: code.message, examples: examples.picked)
    }

    func add(
        at spot: @autoclosure () -> Spot, fields: @autoclosure () -> [Fact] = [], _ facts: @autoclosure () -> Facts
    ) {
        record(spot) { [Fact](facts()) + fields() }
    }

    /// A finding whose facts are the row's line, these of its fields and any others. The first field is the one shown.
    func add(_ row: Row, _ fields: Field..., plus facts: @autoclosure () -> Facts = [:]) {
        record({ row.spot(fields.first) }) {
            [Fact](["csvRowNumber": row.line]) + fields.compactMap(row.fact) + [Fact](facts())
        }
    }

    // Inlined, it would copy the code that describes a finding into every rule, and slow the build.
    @inline(never)
    private func record(_ spot: () -> Spot, context: () -> [Fact]) {
        count += 1
        guard count <= Self.examinedInFull || count.isMultiple(of: Self.sampleInterval) else { return }
        examples.consider(spot(), context: context)
    }
}

/// The tallies of one validation.
final class FindingLog {
    private let options: ValidationOptions
    private var tallies: [String: Tally] = [:]

    init(options: ValidationOptions) {
        self.options = options
    }

    subscript(code: Code) -> Tally {
        if let tally = tallies[code.name] { return tally }
        let tally = Tally(code: code, exampleLimit: options.exampleLimit)
        tallies[code.name] = tally
        return tally
    }

    var findings: [Finding] {
        // What is wrong with a whole file is often the cause of the other errors.
        let causes = Set(Code.ofFiles.filter { $0.severity == .error }.map(\.name))
        func order(_ finding: Finding) -> (Int, String) { (causes.contains(finding.code) ? 0 : 1, finding.code) }
        return tallies.values.filter { $0.count > 0 && !options.ignoredCodes.contains($0.code.name) }.map(\.finding)
            .sorted { $0.severity == $1.severity ? order($0) < order($1) : $0.severity > $1.severity }
    }
}
