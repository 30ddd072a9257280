import TransitKit
import TransitRendering

// Values in the notations that all commands share. Each is nil, or its default, where its option is not given.
extension Arguments {
    func number(_ option: Option) throws -> Double? {
        try value(option, expected: "a number") { Notation.number($0[...]) }
    }

    func duration(_ option: Option) throws -> Duration? {
        try parsed(option, by: OptionNotation.duration)
    }

    /// The durations of an option that may repeat, and may hold several with commas between.
    func durations(_ option: Option) throws -> [Duration] {
        try list(option).compactMap { try Arguments(options: [(option.name, $0)]).duration(option) }
    }

    /// In metres.
    func distance(_ option: Option) throws -> Double? {
        try parsed(option, by: OptionNotation.distance)
    }

    func coordinate(_ option: Option) throws -> Coordinate? {
        try value(option, expected: "a position such as 52.4992,13.4182", parse: Notation.coordinate)
    }

    func moment(_ option: Option = .at) throws -> Moment {
        try parsed(option, by: Moment.init(parsing:)) ?? .now
    }

    func day() throws -> Day? {
        try parsed(.date, by: Day.init(parsing:))
    }

    var format: Format? {
        options.last { $0.name == Option.formatName }.flatMap { Format(rawValue: $0.value) }
    }

    /// Only commas part them, since the columns of a SQL query may have spaces in their names.
    func fieldNames() throws -> [String]? {
        try value(.fields, expected: "names with commas between them") { text in
            let names = text.split(separator: ",").map { String($0.drop { $0 == " " }) }
            return names.isEmpty ? nil : names.uniqued()
        }
    }

    /// The most rows that `--limit` allows, for a command whose query takes no limit.
    func rowLimit() throws -> Int {
        try QueryLimits.rows(integer(.limit)) ?? .max
    }

    func radius() throws -> Double {
        try distance(.radius) ?? QueryLimits.defaultRadius
    }

    func modes() throws -> [Mode] {
        try list(.mode).map(Mode.init(parsing:))
    }

    /// The items of an option that may repeat, and may hold several with commas between.
    func list(_ option: Option) -> [String] {
        texts(option).flatMap { $0.split { $0 == "," || $0 == " " }.map(String.init) }
    }

    func parsed<Value>(_ option: Option, by parse: (String) throws -> Value) throws -> Value? {
        do {
            return try text(option).map(parse)
        } catch let error as TransitError {
            throw UsageError("--\(option.name): \(error.message)", advice: error.advice)
        }
    }
}
