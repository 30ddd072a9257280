import TransitModel

/// A kind of fault, with the name and severity that MobilityData's validator gives it.
struct Code: Sendable {
    /// Those that the readers raise, and then those of the rules.
    static let all: [Code] = (ofFiles + ofCells + ofZones + Rule.all.map(\.code)).uniqued(by: \.name)
    /// It takes each country's numbering plan, and the standard validator checks it only when it is told a country.
    static let unchecked: [String] = ["invalid_phone_number"]

    let name: String
    let severity: Finding.Severity
    let message: String

    static func error(_ name: String, _ message: String) -> Code {
        Code(name: name, severity: .error, message: message)
    }

    static func warning(_ name: String, _ message: String) -> Code {
        Code(name: name, severity: .warning, message: message)
    }

    static func info(_ name: String, _ message: String) -> Code {
        Code(name: name, severity: .info, message: message)
    }
}

// The codes that are raised while a feed is read, before any rule can run.
extension Code {
    static let ofFiles: [Code] = [
        missingRequiredFile, missingRecommendedFile, missingCalendars, filesInSubfolder, unknownFile, emptyFile,
        csvParsingFailed, tooManyRows, emptyColumnName, duplicatedColumn, unknownColumn, missingRequiredColumn,
        emptyRow,
        invalidRowLength,
    ]

    static let missingRequiredFile: Code = .error(
        "missing_required_file", "A required file is missing. Add it at the top of the feed, under this very name.")
    static let missingRecommendedFile: Code = .warning(
        "missing_recommended_file",
        "A recommended file is missing. feed_info.txt says who publishes the feed, and shapes.txt where vehicles go.")
    static let missingCalendars: Code = .error(
        "missing_calendar_and_calendar_date_files",
        "Nothing says on which days trips run. Add calendar.txt or calendar_dates.txt.")
    static let filesInSubfolder: Code = .error(
        "invalid_input_files_in_subfolder",
        "GTFS files lie in a sub-folder. If they are the feed, zip the files and not their folder. If they are stray copies, delete them."
    )
    static let unknownFile: Code = .info(
        "unknown_file", "GTFS defines no file of this name, so most programs pass it over. Check its spelling.")
    static let emptyFile: Code = .error(
        "empty_file",
        "A file has not even a header. Give it its header and rows. Only an optional file may be left out.")
    static let csvParsingFailed: Code = .error(
        "csv_parsing_failed", "A value runs on for over 4,096 characters. Close its quote, or shorten it.")
    static let tooManyRows: Code = .error("too_many_rows", "A file has over a billion rows. Split the feed.")
    static let emptyColumnName: Code = .error(
        "empty_column_name", "A column has no name. Name it, or take it out; the header may end in a stray comma.")
    static let duplicatedColumn: Code = .error(
        "duplicated_column", "A header has one name twice. Keep one of the two columns.")
    static let unknownColumn: Code = .info(
        "unknown_column", "GTFS defines no such column in this file, so most programs pass it over. Check its spelling."
    )
    static let missingRequiredColumn: Code = .error(
        "missing_required_column",
        "A required column is missing. Name it on the file's first line, and save the file as CSV with commas, in UTF-8."
    )
    static let emptyRow: Code = .warning("empty_row", "A row has nothing but spaces or quotes. Delete it.")
    static let invalidRowLength: Code = .error(
        "invalid_row_length",
        "A row has more or fewer values than the header has names. Keep the commas of blank values, and quote any value that has a comma."
    )
}

extension Code {
    static let ofCells: [Code] = [
        missingRequiredField, missingRecommendedField, paddedValue, lineBreakInValue, invalidCharacter,
        notPrintableASCII,
        invalidInteger, invalidFloat, invalidTime, invalidDate, invalidColor, invalidURL, invalidEmail, invalidLanguage,
        invalidTimeZone, invalidCurrency, numberOutOfRange, unexpectedEnumValue,
    ]

    static let missingRequiredField: Code = .error(
        "missing_required_field", "A value that this row needs is blank. Fill it in.")
    static let missingRecommendedField: Code = .warning(
        "missing_recommended_field", "A recommended value is blank. Fill it in.")
    static let paddedValue: Code = .warning(
        "leading_or_trailing_whitespaces", "A quoted value begins or ends with a space. Take the space out.")
    static let lineBreakInValue: Code = .error(
        "new_line_in_value", "A value has a line break. Take it out, or close the quote that was left open.")
    static let invalidCharacter: Code = .error(
        "invalid_character",
        "A value has bytes that are not UTF-8, or the mark that replaced them. Save the file as UTF-8.")
    static let notPrintableASCII: Code = .warning(
        "non_ascii_or_non_printable_char", "An id has characters that some programs mangle. Use printable ASCII only.")
    static let invalidInteger: Code = .error(
        "invalid_integer", "A value is not a whole number. Write it in digits, as in 12.")
    static let invalidFloat: Code = .error(
        "invalid_float", "A value is not a number. Write it with a decimal point, as in 52.5.")
    static let invalidTime: Code = .error(
        "invalid_time",
        "A value is not a time. Give its minutes and seconds, each from 00 to 59, as in 05:49:00 or 25:10:00.")
    static let invalidDate: Code = .error(
        "invalid_date", "A value is not a date. Give a day that exists, as YYYYMMDD, such as 20260509.")
    static let invalidColor: Code = .error(
        "invalid_color", "A value is not a colour. Write six hex digits with no #, as in 0039A6.")
    static let invalidURL: Code = .error(
        "invalid_url", "A value is not a URL. Begin it with https://, and escape spaces and other special characters.")
    static let invalidEmail: Code = .error(
        "invalid_email", "A value is not an email address. Give just one, as in info@example.org.")
    static let invalidLanguage: Code = .error(
        "invalid_language_code", "A value is not a language tag. Use one of BCP 47, such as en or pt-BR.")
    static let invalidTimeZone: Code = .error(
        "invalid_timezone", "A value is not a time zone. Use a name from the tz database, such as Europe/Berlin.")
    static let invalidCurrency: Code = .error(
        "invalid_currency", "A value is not a currency. Use its three capitals from ISO 4217, such as EUR.")
    static let numberOutOfRange: Code = .error(
        "number_out_of_range",
        "A number is outside its field's range. Check its sign, and that no two columns are swapped.")
    static let unexpectedEnumValue: Code = .warning(
        "unexpected_enum_value", "A number is none of those that GTFS defines for its field. Use one that it does.")
}

extension Code {
    static let ofZones: [Code] = [
        malformedJSON, repeatedJSONKey, unknownElement, missingElement, notFeatureCollection, notFeature, notPolygon,
        invalidGeometry, repeatedFeatureID,
    ]

    static let malformedJSON: Code = .error(
        "malformed_json", "locations.geojson is not a JSON object. Check its brackets, commas and quotes.")
    static let repeatedJSONKey: Code = .error(
        "geo_json_duplicated_element", "An object has one key twice. Keep one of them.")
    static let unknownElement: Code = .info(
        "geo_json_unknown_element", "GTFS defines no such key in locations.geojson. Check its spelling.")
    static let missingElement: Code = .error(
        "missing_required_element", "locations.geojson lacks a required key. Add it.")
    static let notFeatureCollection: Code = .error(
        "unsupported_geo_json_type", "locations.geojson is not a FeatureCollection. Put its features into one.")
    static let notFeature: Code = .error(
        "unsupported_feature_type", "A member of features is not a Feature. Give it that type.")
    static let notPolygon: Code = .error(
        "unsupported_geometry_type", "A zone is not an area. Make it a Polygon or a MultiPolygon.")
    static let invalidGeometry: Code = .error(
        "invalid_geometry", "A zone's polygon is not valid. Close its rings, and let none of them cross.")
    static let repeatedFeatureID: Code = .error(
        "duplicate_geo_json_key", "Two zones have the same id. Give each its own.")
}
