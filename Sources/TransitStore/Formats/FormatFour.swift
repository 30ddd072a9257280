/// The migration from format 3 to format 4.
enum FormatFour {
    static let migration: String = ""
}
