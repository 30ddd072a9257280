import TransitQuery

extension TransitDatabase {
    /// Describes the stored streets. There is one row, or none.
    public func streets() throws -> Answer<Streets> {
        try read { try $0.streets.summary(checkCancellation: $0.checkCancellation) }
    }

    /// Describes the stored streets. There is one row, or none.
    public func streets() async throws -> Answer<Streets> {
        try await read { try $0.streets.summary(checkCancellation: $0.checkCancellation) }
    }
}
