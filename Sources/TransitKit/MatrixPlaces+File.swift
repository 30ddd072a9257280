import TransitFeedIO

extension MatrixPlaces {
    /// Reads points from a CSV file with the columns `id`, `lat` and `lon`, as forgivingly as a feed's files are read.
    ///
    /// `opportunities` names further columns, of numbers, and nil means all such. A path of `-` is standard input.
    /// `encoding` is for a file that is not UTF-8, such as `windows-1252`.
    public init(contentsOfFile path: String, opportunities: [String]? = [], encoding: String? = nil) throws {
        self = try TransitError.explainingSystemErrors {
            try PointsFile.places(at: path, opportunities: opportunities, encoding: encoding)
        }
    }
}
