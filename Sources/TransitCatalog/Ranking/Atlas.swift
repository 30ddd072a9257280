import TransitModel
import TransitStore
import TransitSystem

/// What the list leaves unsaid: the names of countries, and where some 400 large cities are. The tz database has both.
struct Atlas {
    struct City {
        let words: [String]
        let country: String
        let position: Coordinate
    }

    /// The tz database has one English name for each country. These are others that people and the list use.
    private static let otherCountryNames: String = """
        AE uae, AT osterreich, BE belgique, BE belgie, BR brasil, CH schweiz, CH suisse, CH svizzera, CZ czechia, \
        CZ cesko, DE deutschland, DK danmark, EE eesti, ES espana, FI suomi, GB united kingdom, GB great britain, \
        HR hrvatska, HU magyarorszag, IE eire, IT italia, JP 日本, LT lietuva, LV latvija, NL nederland, NL holland, \
        NO norge, PL polska, RS srbija, SE sverige, SI slovenija, SK slovensko, TR turkiye, US usa
        """

    /// The postal codes that people write after a town in the United States, Canada and Australia.
    private static let regionCodes: String = """
        al alabama, ak alaska, az arizona, ar arkansas, ca california, co colorado, ct connecticut, de delaware, \
        dc district of columbia, fl florida, ga georgia, hi hawaii, id idaho, il illinois, in indiana, ia iowa, \
        ks kansas, ky kentucky, la louisiana, me maine, md maryland, ma massachusetts, mi michigan, mn minnesota, \
        ms mississippi, mo missouri, mt montana, ne nebraska, nv nevada, nh new hampshire, nj new jersey, \
        nm new mexico, ny new york, nc north carolina, nd north dakota, oh ohio, ok oklahoma, or oregon, \
        pa pennsylvania, pr puerto rico, ri rhode island, sc south carolina, sd south dakota, tn tennessee, tx texas, \
        ut utah, vt vermont, va virginia, wa washington, wv west virginia, wi wisconsin, wy wyoming, ab alberta, \
        bc british columbia, mb manitoba, nb new brunswick, nl newfoundland and labrador, ns nova scotia, on ontario, \
        pe prince edward island, qc quebec, sk saskatchewan, yt yukon, act australian capital territory, \
        nsw new south wales, nt northern territory, qld queensland, sa south australia, tas tasmania, vic victoria, \
        wa western australia
        """

    let cities: [City]
    /// By code. Each name is a list of folded words.
    private let countryNames: [String: [[String]]]
    private let codeOfRegion: [[String]: String]

    init() {
        cities = Self.rows(of: "zone.tab").compactMap { row in
            guard row.count > 2, let position = Self.position(row[1]) else { return nil }
            return City(
                words: NameFolding.words(in: FileSystem.split(row[2]).name), country: row[0], position: position)
        }
        // "Britain (UK)" is two names, and "Korea (South)" is one.
        let names = Self.rows(of: "iso3166.tab").filter { $0.count > 1 }.flatMap { row in
            let parts = row[1].split(separator: "(").map(String.init)
            return (parts.prefix(1) + parts.dropFirst().filter { !$0.contains(where: \.isLowercase) })
                .map { (code: row[0], name: NameFolding.words(in: $0)) }
        }
        countryNames = Dictionary(grouping: names + Self.entries(in: Self.otherCountryNames), by: \.code)
            .mapValues { $0.map(\.name) }
        codeOfRegion = Dictionary(Self.entries(in: Self.regionCodes).map { ($0.name, $0.code) }) { first, _ in first }
    }

    func names(ofCountry code: String) -> [[String]] {
        countryNames[code] ?? []
    }

    /// The code, and each word of each name.
    func words(forCountry code: String) -> [String] {
        names(ofCountry: code).joined() + [code.lowercased()]
    }

    func countries(named words: [String]) -> [String] {
        countryNames.filter { $0.value.contains(words) }.map(\.key)
    }

    func code(ofRegion words: [String]) -> String? {
        codeOfRegion[words]
    }

    private static func entries(in text: String) -> [(code: String, name: [String])] {
        text.split(separator: ",").map { entry in
            let words = entry.split(separator: " ").map(String.init)
            return (words[0], Array(words.dropFirst()))
        }
    }

    /// A system without the table has no rows, and the list's own names are then all that can be found.
    private static func rows(of table: String) -> [[String]] {
        let bytes = (try? File(path: "\(SystemPath.timeZoneFolder)/\(table)").readAll(limit: 1 << 20)) ?? []
        return bytes.split(separator: UInt8(ascii: "\n")).filter { $0.first != UInt8(ascii: "#") }.map { line in
            line.split(separator: UInt8(ascii: "\t")).map { String(decoding: $0, as: UTF8.self) }
        }
    }

    /// Reads `+5230+01322`: degrees and minutes, and perhaps seconds, which do not matter here.
    private static func position(_ text: String) -> Coordinate? {
        func degrees(_ part: Substring, digits: Int) -> Double? {
            guard let whole = Double(part.dropFirst().prefix(digits)),
                let minutes = Double(part.dropFirst(1 + digits).prefix(2))
            else { return nil }
            return (part.first == "-" ? -1 : 1) * (whole + minutes / 60)
        }
        let longitude = text.dropFirst().drop(while: \.isNumber)
        return Coordinate(ifKnown: degrees(text[...], digits: 2), degrees(longitude, digits: 3))
    }
}
