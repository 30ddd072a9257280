import TransitExport
import TransitModel
import TransitQuery
import TransitSQLite

/// A planner's proposal: edits to the stored feeds, each of which works on what those before it have left.
///
/// ```json
/// [{"remove": {"route": "U1"}},
///  {"headway": {"route": "M5", "every": "5m", "between": "07:00-09:00"}}]
/// ```
public struct Scenario: Sendable {
    /// To add a kind of edit, write its file and name it here.
    private static let kinds: [any Edit.Type] = [RemoveEdit.self, HeadwayEdit.self, SpeedEdit.self, AddEdit.self]
    private static let example: String = #"[{"remove": {"route": "U1"}}]"#

    /// `label` is how messages name the edit.
    private var edits: [(label: String, edit: any Edit)] = []

    /// Reads a list of edits. It refuses an unknown key or a faulty value, and looks up no name yet.
    ///
    /// `name` is what messages call the scenario.
    public init(json: String, name: String = "the scenario") throws {
        guard !json.utf8.contains(0), let root = try JSONNode.parse(json, with: Database(path: nil)) else {
            throw TransitError(
                .invalidInput, "\(name) is not JSON\(JSONFault.first(in: json).map { ": \($0)" } ?? "")",
                advice: "Write it as \(Self.example). For a comment, give an edit a \"note\".")
        }
        for (index, item) in (root.items ?? [root]).enumerated() {
            let place = "\(name), edit \(index + 1)"
            guard item.isObject, !item.children.isEmpty else {
                throw TransitError(.invalidInput, "\(place) is no edit", advice: "Write it as \(Self.example).")
            }
            for member in item.children where member.key != "note" {
                guard let kind = Self.kinds.first(where: { $0.name == member.key }) else {
                    let error = EditValues.unknown(member.key, among: Self.kinds.map { $0.name }, "kind of edit")
                    throw error.prefixed(with: place)
                }
                let label = "\(place) (\(kind.name))"
                edits.append(
                    (label, try TransitError.about(label) { try kind.init(EditValues(member, keys: kind.keys)) }))
            }
        }
    }

    /// The feeds that it changes, as it leaves them.
    package func drafts(in schedule: Schedule) throws -> [FeedDraft] {
        let network = DraftNetwork(schedule)
        for (label, edit) in edits {
            network.onNote = { schedule.settings.onNote("\(label) \($0)") }
            try TransitError.about(label) { try edit.apply(to: network) }
        }
        return network.drafts.filter(\.isEdited)
    }
}

/// One kind of edit.
protocol Edit: Sendable {
    /// Its key in a scenario.
    static var name: String { get }
    /// All that it may have.
    static var keys: [String] { get }

    init(_ values: EditValues) throws
    /// It is an error to match nothing.
    func apply(to network: DraftNetwork) throws
}
