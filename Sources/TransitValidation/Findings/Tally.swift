import TransitModel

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
    func add(_ row: WrittenRow, _ fields: FieldName..., plus facts: @autoclosure () -> Facts = [:]) {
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
            .ordered { $0.severity == $1.severity ? order($0) < order($1) : $0.severity > $1.severity }
    }
}

/// Picks a code's examples so that they show different causes. One misplaced stop makes a finding on each of its trips.
struct ExamplePicker {
    private struct Column: Hashable {
        let file: String?
        let field: String?
    }

    /// What tells a cause from the others in its column.
    private enum Cause: Hashable {
        case value(String?)
        /// The times and distances at one stop differ from trip to trip.
        case stop(latitude: Double, longitude: Double)

        init(of spot: Spot) {
            if spot.file == GTFSFile.stopTimes.fileName, spot.field != FieldName.stopId.name,
                let latitude = spot.latitude, let longitude = spot.longitude
            {
                self = .stop(latitude: latitude, longitude: longitude)
            } else {
                self = .value(spot.value)
            }
        }
    }

    private let limit: Int
    private var causes: [Column: Set<Cause>] = [:]
    /// The first example of each cause, with the number of causes that its column had before it.
    private var firsts: [(rank: Int, example: Finding.Example)] = []
    private var repeats: [Finding.Example] = []

    init(limit: Int) {
        self.limit = limit
    }

    /// The columns take turns. Repeats of a cause only fill the room that is left.
    var picked: [Finding.Example] {
        Array((firsts.ordered { $0.rank < $1.rank }.map(\.example) + repeats).prefix(limit))
    }

    /// `context` is worked out only for an example that is kept.
    mutating func consider(_ spot: Spot, context: () -> [Fact]) {
        let column = Column(file: spot.file, field: spot.field)
        let rank = causes[column]?.count ?? 0
        guard rank < limit else { return }
        var example = spot
        example.repeatsCause = !causes[column, default: []].insert(Cause(of: spot)).inserted
        guard !example.repeatsCause || repeats.count < limit else { return }
        example.context = context()
        if example.repeatsCause { repeats.append(example) } else { firsts.append((rank, example)) }
    }
}
