import TransitFeedIO
import TransitModel

/// One check, and the code under which it reports. To add one, put it in its subject's list.
struct Rule: Sendable {
    /// The rows that a check needs to see. Most rows of a large file are so spared most checks.
    struct RowFilter {
        /// At least one of these must be filled.
        var having: SlotSet = .everyRow
        /// Unless it is nil, at least one of these must be blank.
        var lacking: SlotSet?

        func admits(filled: SlotSet) -> Bool {
            having.overlaps(filled) && lacking?.isSubset(of: filled) != true
        }
    }

    /// A check of single rows, made ready for one file's header.
    struct RowCheck {
        let filter: RowFilter
        let run: (WrittenRow, Tally) -> Void
    }

    enum Scope: Sendable {
        /// Each row that could be parsed, as it is read, whatever is wrong with the others.
        case row(file: String, @Sendable (WrittenTable) -> RowCheck)
        /// The feed, once it has been read.
        case feed(@Sendable (WrittenFeed, Tally) throws -> Void)
        /// One shape at a time, so that only one is in memory.
        case shape(@Sendable (Shape, WrittenFeed, Tally) throws -> Void)
    }

    static let all: [Rule] = [
        FieldRules.all, KeyRules.all, AgencyRules.all, FeedInfoRules.all, StopRules.all, RouteRules.all, TripRules.all,
        BlockRules.all, StopTimeRules.all, SpeedRules.all, CalendarRules.all, ShapeRules.all, StopMatchingRules.all,
        TransferRules.all, PathwayRules.all, FareRules.all, OnDemandRules.all, BookingRules.all, TranslationRules.all,
    ].flatMap(\.self)

    let code: Code
    let scope: Scope
    /// The names of the files without which it would report faults that are not there.
    var needs: [String] = []

    /// The same rule, which also needs locations.geojson.
    var needingZones: Rule { Rule(code: code, scope: scope, needs: needs + [FeedContents.locationsName]) }
}

// The ways to make a rule that reports under a code.
extension Code {
    /// It sees only the rows that fill at least one field of `having`, and leave at least one of `lacking` blank.
    func onRows(
        of file: GTFSFile, having: [FieldName] = [], lacking: [FieldName] = [],
        check: @escaping @Sendable (WrittenRow, Tally) -> Void
    ) -> Rule {
        let prepare: @Sendable (WrittenTable) -> Rule.RowCheck = { table in
            var filter = Rule.RowFilter()
            if !having.isEmpty { filter.having = SlotSet(having.compactMap(table.slot(of:))) }
            // A column that the file lacks is blank in every row.
            let blanks = lacking.compactMap(table.slot(of:))
            if !lacking.isEmpty, blanks.count == lacking.count { filter.lacking = SlotSet(blanks) }
            return Rule.RowCheck(filter: filter, run: check)
        }
        return Rule(code: self, scope: .row(file: file.name, prepare))
    }

    func onFeed(needs files: [GTFSFile], check: @escaping @Sendable (WrittenFeed, Tally) throws -> Void) -> Rule {
        Rule(code: self, scope: .feed(check), needs: files.map(\.fileName))
    }

    func onShapes(
        needs files: [GTFSFile] = [], check: @escaping @Sendable (Shape, WrittenFeed, Tally) throws -> Void
    ) -> Rule {
        Rule(code: self, scope: .shape(check), needs: ([GTFSFile.shapes] + files).map(\.fileName))
    }
}

extension GTFSFile {
    var fileName: String { "\(name).txt" }
    var keyFields: [GTFSField] { fields.filter { $0.keyPart != nil } }
}
