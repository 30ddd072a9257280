import TransitKit

extension Option {
    static let history: Option = Option(
        "history", "PATH", "The file of recorded data (default: beside the database, as transit.history.db)",
        occurrence: .lastWins, completion: .files)
}

extension TransitDatabase {
    /// With any history file that the command line names.
    func withHistory(from arguments: Arguments) -> TransitDatabase {
        var settings = settings
        settings.historyPath = arguments.text(.history) ?? settings.historyPath
        return with(settings: settings)
    }
}
