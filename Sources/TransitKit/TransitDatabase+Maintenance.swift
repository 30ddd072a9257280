import TransitExport
import TransitStore

extension TransitDatabase {
    /// Takes a feed out of the database. Other feeds, saved stops and your own tables stay.
    public func removeFeed(named name: String) throws {
        try maintenance.removeFeed(named: name)
    }

    /// Gives the database's unused space back.
    ///
    /// With `output` it leaves the database alone and writes a copy to ship inside an app: feeds, streets and
    /// places, without saved stops, your own tables, source paths or URLs. Without `force`, nothing is overwritten.
    @discardableResult
    public func compact(output: String? = nil, force: Bool = false) throws -> CompactSummary {
        guard let output else { return try maintenance.vacuum() }
        return try CopyExport(from: path, cancellation: cancellation).run(to: output, force: force)
    }

    private var maintenance: Maintenance { Maintenance(of: path, cancellation: cancellation) }
}
