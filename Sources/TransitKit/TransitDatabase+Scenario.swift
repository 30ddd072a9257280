import TransitExport
import TransitQuery
import TransitScenarios
import TransitSystem

extension TransitDatabase {
    /// The database as it would be after a scenario's edits, for any question or an export. This one stays as it is.
    ///
    /// The result reads a copy among the temporary files, in which only the edited routes are written anew. The copy
    /// goes with the last reference to it, and does not follow later imports.
    public func with(scenario: Scenario) throws -> TransitDatabase {
        try copying { schedule, _ in try scenario.drafts(in: schedule) }
    }

    /// A throwaway copy in which some drafts take the place of their feeds.
    func copying(with drafts: (Schedule, (any ChangeSource)?) throws -> [FeedDraft]) throws -> TransitDatabase {
        try readReplaying { schedule, source in
            let drafts = try drafts(schedule, source)
            guard !drafts.isEmpty else { return self }
            let copy = try ThrowawayCopy(of: self, editing: drafts.map(\.feed.name))
            try DraftWriter.writeCopy(of: schedule, with: drafts, to: copy.path, cancellation: cancellation)
            return TransitDatabase(path: copy.path, copy: copy, settings: settings, cancellation: cancellation)
        }
    }

    /// The database as it would be after a scenario's edits, for any question or an export. This one stays as it is.
    public func with(scenario: Scenario) async throws -> TransitDatabase {
        try await perform { try $0.with(scenario: scenario) }.with(cancellation: cancellation)
    }

    /// A feed that a scenario has left with no trip answers questions, but is no valid feed by itself.
    func refuseEmptiedFeeds(named names: [String]) throws {
        guard let edited = copy?.editedFeeds else { return }
        let asked: [String?] = names.isEmpty ? [nil] : names
        let feeds = try read { try asked.map($0.feeds.one(named:)) }
        guard feeds.allSatisfy({ edited.contains($0.name) && $0.serviceDates == nil }) else { return }
        throw TransitError(
            .notFound, "the scenario leaves no trip of \"\(feeds[0].name)\" to export", advice: "Remove less of it.")
    }

    /// The feed of that name, or else the only one that a scenario has edited, or else the only one.
    package func editedFeed(named name: String?) throws -> String {
        let edited = copy?.editedFeeds ?? []
        return try read { try $0.feeds.one(named: name ?? (edited.count == 1 ? edited[0] : nil)).name }
    }
}

extension Scenario {
    private static let mostMegabytes: Int = 10

    /// Reads a file of edits, as `init(json:name:)` reads its text.
    public init(contentsOfFile path: String) throws {
        guard
            let text = try String(textOfFile: path, mostMegabytes: Self.mostMegabytes, advice: "Give a file of edits.")
        else { throw TransitError(.invalidInput, "\(path) is not text in UTF-8", advice: "Save it as JSON in UTF-8.") }
        try self.init(json: text, name: path)
    }
}
