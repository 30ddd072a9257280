import TransitModel
import TransitSystem

struct RuleCondition: Hashable {
    /// Words such as "from zone". With no subject they are the whole condition.
    let wording: String
    /// A number of the glossary.
    var subject: Int?
}

/// A column that names something, and the words that lead up to that.
typealias RuleColumn = (name: String, wording: String, kind: SubjectKind)

/// A transfer or a fare with no ids: where it applies, and what holds there.
struct ComparedRule {
    let file: String
    let conditions: [RuleCondition]
    let terms: String

    init(_ file: GTFSFile, _ conditions: [RuleCondition], terms: [String?]) {
        self.file = file.name
        self.conditions = conditions
        self.terms = terms.compactMap { $0 }.joined(separator: ", ")
    }

    /// `2 min`, or `90 s`.
    static func duration(_ seconds: String) -> String {
        guard let number = Int(seconds), number % 60 == 0 else { return "\(seconds) s" }
        return "\(number / 60) min"
    }
}

extension SubjectNumbers {
    /// Nil where the row names something that plays no part in the release, and so never applies.
    func conditions(of row: RuleRow, in columns: [RuleColumn]) -> [RuleCondition]? {
        var conditions: [RuleCondition] = []
        for column in columns {
            guard let id = row[column.name] else { continue }
            guard let subject = self[column.kind, id] else { return nil }
            conditions.append(RuleCondition(wording: column.wording, subject: subject))
        }
        return conditions
    }
}

// The rows of transfers.txt.
extension ComparedRule {
    /// By `transfer_type`.
    private static let transferTypes: [String: String] = [
        "0": "recommended", "1": "timed", "2": "needs time", "3": "not possible", "4": "riders stay seated",
        "5": "riders must board again",
    ]

    static func transfers(in files: RuleFiles, vocabulary: SubjectNumbers, cancellation: Cancellation) throws
        -> [ComparedRule]
    {
        try files[.transfers].compactMap { row in
            try cancellation.check()
            // A trip says which route it is on.
            let columns: [RuleColumn] = [
                ("from_stop_id", "from", .stop),
                row["from_trip_id"] == nil
                    ? ("from_route_id", "off route", .route) : ("from_trip_id", "off trip", .trip),
                ("to_stop_id", "to", .stop),
                row["to_trip_id"] == nil ? ("to_route_id", "onto route", .route) : ("to_trip_id", "onto trip", .trip),
            ]
            let type = row["transfer_type"] ?? "0"
            let time = row["min_transfer_time"].flatMap { $0 == "0" && type != "2" ? nil : "at least \(duration($0))" }
            let kind: String? = type == "2" && time != nil ? nil : transferTypes[type] ?? "type \(type)"
            return vocabulary.conditions(of: row, in: columns).map {
                ComparedRule(.transfers, $0, terms: [kind, time])
            }
        }
    }
}
