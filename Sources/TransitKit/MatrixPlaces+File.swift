import TransitFeedIO
import TransitStore
import TransitSystem

extension MatrixPlaces {
    /// Reads points from a CSV file with the columns `id`, `lat` and `lon`, as forgivingly as a feed's files are read.
    ///
    /// `opportunities` names further columns, of numbers. A path of `-` is standard input.
    public init(contentsOfFile path: String, opportunities: [String] = []) throws {
        try self.init(contentsOfFile: path, opportunities: opportunities, encoding: nil)
    }

    /// Reads points from a CSV file that may be in another encoding than UTF-8, such as `windows-1252`.
    public init(contentsOfFile path: String, opportunities: [String] = [], encoding: String?) throws {
        do {
            self = try PointsFile.places(at: path, opportunities: opportunities, encoding: encoding)
        } catch let error as SystemError {
            throw TransitError(error)
        }
    }
}
