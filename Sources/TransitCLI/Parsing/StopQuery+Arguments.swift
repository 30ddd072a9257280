import TransitKit

extension StopQuery {
    static var areaOptions: [Option] { [.servedWithin, .at, .stations, .limit, .language, .feed, .failIfEmpty] }

    /// The query, with the options that the commands for stops share.
    func applying(_ arguments: Arguments) throws -> StopQuery {
        var query = self
        query.servedWithin = try arguments.duration(.servedWithin)
        query.at = try arguments.moment()
        if arguments.has(.at), query.servedWithin == nil {
            Console.warning("--at has no effect without --served-within")
        }
        query.foldsPlatforms = arguments.has(.stations)
        query.limit = try arguments.integer(.limit)
        query.feed = arguments.text(.feed)
        return query
    }
}

extension Operand {
    static var boxEdges: Operand { Operand("EDGE", "SOUTH WEST NORTH EAST, in degrees", count: 1...Int.max) }
}

extension Arguments {
    /// From `Operand.boxEdges`.
    func box() throws -> BoundingBox {
        let edges = try degrees(naming: ["SOUTH", "WEST", "NORTH", "EAST"])
        return BoundingBox(south: edges[0], west: edges[1], north: edges[2], east: edges[3])
    }

    /// The operands as one number of degrees for each name, whether spaces or commas part them.
    func degrees(naming names: [String]) throws -> [Double] {
        let words = operands.flatMap { $0.split { $0 == "," || $0 == " " } }
        guard words.count <= names.count else {
            throw UsageError(
                "there are \(words.count) numbers for \(names.joined(separator: " "))",
                advice: ["Write decimals with a point, such as 52.4992."])
        }
        let degrees = try words.map { try OptionNotation.degrees(String($0)) }
        guard degrees.count == names.count else { throw UsageError.missing(names[degrees.count]) }
        return degrees
    }
}

extension [String] {
    /// Words with letters name a stop or a place. Those that begin with a decimal number, or have two, are meant for a
    /// position, even if it is mistyped.
    var mayNameAPlace: Bool {
        let text = joined(separator: " ")
        let decimalCount = zip(text, zip(text.dropFirst(), text.dropFirst(2))).count {
            $0.isNumber && $1.0 == "." && $1.1.isNumber
        }
        let beginsWithDecimal = text.drop { $0.isNumber || $0 == "-" }.first == "." && decimalCount > 0
        return decimalCount < 2 && !beginsWithDecimal
            && contains { $0.contains(where: \.isLetter) && Double($0) == nil }
    }
}

extension Coordinate {
    /// Two numbers are a position only if both have decimals, since `101,102` is a list of stop ids.
    init?(words: [String]) {
        let numbers = words.flatMap { $0.split { $0 == "," || $0 == " " } }
        guard numbers.allSatisfy({ $0.contains(".") }),
            let position = Notation.coordinate(numbers.joined(separator: ","))
        else { return nil }
        self = position
    }
}
