import TransitQuery

extension TransitDatabase {
    /// Finds addresses, streets, corners, landmarks, shops and neighbourhoods. They come with the stored streets.
    public func searchPlaces(_ query: SearchQuery) throws -> Answer<Place> {
        try read { try PlaceSearch($0).answer(query) }
    }

    /// Finds addresses, streets, corners, landmarks, shops and neighbourhoods. They come with the stored streets.
    public func searchPlaces(_ query: SearchQuery) async throws -> Answer<Place> {
        try await perform { try $0.searchPlaces(query) }
    }
}
