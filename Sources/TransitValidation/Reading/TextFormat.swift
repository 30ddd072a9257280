import TransitFeedIO
import TransitModel

/// What a field's text must look like, and the code for one that does not.
struct TextFormat {
    let code: Code
    let accepts: (String) -> Bool

    /// Nil where any text will do.
    init?(_ format: GTFSField.Format) {
        switch format {
        case .any, .id, .prose: return nil
        case .url: (code, accepts) = (.invalidURL, InternetAddress.isURL)
        case .email: (code, accepts) = (.invalidEmail, InternetAddress.isEmail)
        case .language: (code, accepts) = (.invalidLanguage, Self.isLanguageTag)
        case .timeZone: (code, accepts) = (.invalidTimeZone, { ZoneDatabase.zone(named: $0) != nil })
        case .currency: (code, accepts) = (.invalidCurrency, { Currency(code: $0) != nil })
        case .color: (code, accepts) = (.invalidColor, { Array($0.utf8).withUnsafeBytes(\.isHexColor) })
        }
    }

    /// Whether it is well formed by BCP 47. Whether its parts are registered is not asked.
    private static func isLanguageTag(_ text: String) -> Bool {
        var parts = text.lowercased().split(separator: "-", omittingEmptySubsequences: false)[...]
        guard parts.allSatisfy({ (1...8).contains($0.count) && $0.allSatisfy(\.isASCIILetterOrDigit) }) else {
            return false
        }
        func isLetters(_ part: Substring, _ lengths: ClosedRange<Int>) -> Bool {
            lengths.contains(part.count) && part.allSatisfy(\.isLetter)
        }
        @discardableResult
        func take(upTo limit: Int, where fits: (Substring) -> Bool) -> Bool {
            let count = parts.prefix(limit).prefix(while: fits).count
            parts.removeFirst(count)
            return count > 0
        }
        if take(upTo: 1, where: { isLetters($0, 2...8) }) {
            // Dialects, script, region, variants and extensions.
            take(upTo: 3) { isLetters($0, 3...3) }
            take(upTo: 1) { isLetters($0, 4...4) }
            take(upTo: 1) { isLetters($0, 2...2) || ($0.count == 3 && $0.allSatisfy(\.isNumber)) }
            take(upTo: parts.count) { $0.count >= 5 || ($0.count == 4 && $0.first?.isNumber == true) }
            while take(upTo: 1, where: { $0.count == 1 && $0 != "x" }) {
                guard take(upTo: parts.count, where: { $0.count > 1 }) else { return false }
            }
        }
        // What follows an x is for private use.
        return parts.isEmpty || (parts.first == "x" && parts.count > 1)
    }
}

extension Character {
    var isASCIILetterOrDigit: Bool { isASCII && (isLetter || isNumber) }
}

/// The forms of URLs and email addresses. Nothing is looked up, so any top-level domain of letters will do.
enum InternetAddress {
    /// An http, https or ftp URL whose special characters are escaped.
    static func isURL(_ text: String) -> Bool {
        let lowercased = text.lowercased()
        guard let scheme = ["http://", "https://", "ftp://"].first(where: lowercased.hasPrefix) else { return false }
        let rest = text.dropFirst(scheme.count).prefix { $0 != "#" }
        let authority = rest.prefix { $0 != "/" && $0 != "?" }
        let path = rest[authority.endIndex...].prefix { $0 != "?" }
        return isAuthority(authority) && isPath(path) && !rest[path.endIndex...].contains(where: \.isWhitespace)
    }

    static func isEmail(_ text: String) -> Bool {
        guard let at = text.lastIndex(of: "@"), text[..<at].count <= 64 else { return false }
        let (name, domain) = (text[..<at], text[at...].dropFirst())
        let isQuoted = name.count > 1 && name.hasPrefix("\"") && name.hasSuffix("\"")
        let isPlain = name.split(separator: ".", omittingEmptySubsequences: false).allSatisfy { word in
            !word.isEmpty && !word.contains { $0.isWhitespace || "()<>@,;:\\\"[]".contains($0) }
        }
        return (isQuoted || isPlain) && isDomain(domain)
    }

    private static func isAuthority(_ authority: Substring) -> Bool {
        var host = authority.lastIndex(of: "@").map { authority[$0...].dropFirst() } ?? authority
        if !host.hasSuffix("]"), let colon = host.lastIndex(of: ":") {
            let port = host[colon...].dropFirst()
            guard port.isEmpty || UInt16(port) != nil else { return false }
            host = host[..<colon]
        }
        if host.hasPrefix("["), host.hasSuffix("]") {
            return host.contains(":")
                && host.dropFirst().dropLast().allSatisfy { $0.isHexDigit || $0 == ":" || $0 == "." }
        }
        let parts = host.split(separator: ".", omittingEmptySubsequences: false)
        return isDomain(host) || (parts.count == 4 && parts.allSatisfy { UInt8($0) != nil })
    }

    private static func isDomain(_ domain: Substring) -> Bool {
        let labels = domain.dropLast(domain.hasSuffix(".") ? 1 : 0).split(
            separator: ".", omittingEmptySubsequences: false)
        guard labels.count > 1, let top = labels.last, top.count > 1, top.first?.isLetter == true else { return false }
        return labels.allSatisfy { label in
            (1...63).contains(label.count) && label.first != "-" && label.last != "-"
                && label.allSatisfy { $0.isLetter || $0.isNumber || $0 == "-" }
        }
    }

    private static func isPath(_ path: Substring) -> Bool {
        path.allSatisfy { $0.isASCIILetterOrDigit || "-_:@&=+,.!/~*'%$;()".contains($0) }
            && !zip(path, path.dropFirst()).contains { $0 == "/" && $1 == "/" }
    }
}

/// A currency of ISO 4217. Those withdrawn since GTFS began count too, since old feeds are validated as well.
struct Currency {
    /// The codes with no decimal places, two, three and four.
    private static let codes: [(places: Int, codes: String)] = [
        (0, "BIF BYR CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF"),
        (
            2,
            """
            AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BMD BND BOB BOV BRL BSD BTN BWP BYN BZD CAD CDF CHE \
            CHF CHW CNY COP COU CRC CUC CUP CVE CYP CZK DKK DOP DZD EEK EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GTQ \
            GYD HKD HNL HRK HTG HUF IDR ILS INR IRR JMD KES KGS KHR KPW KYD KZT LAK LBP LKR LRD LSL LTL LVL MAD MDL MGA \
            MKD MMK MNT MOP MRO MRU MTL MUR MVR MWK MXN MXV MYR MZN NAD NGN NIO NOK NPR NZD PAB PEN PGK PHP PKR PLN QAR \
            RON RSD RUB SAR SBD SCR SDG SEK SGD SHP SIT SKK SLE SLL SOS SRD SSP STD STN SVC SYP SZL THB TJS TMT TOP TRY \
            TTD TWD TZS UAH USD USN UYU UZS VED VEF VES WST XCD XCG YER ZAR ZMK ZMW ZWG ZWL
            """
        ),
        (3, "BHD IQD JOD KWD LYD OMR TND"),
        (4, "CLF UYW"),
    ]
    private static let placesByCode: [Substring: Int] = Dictionary(
        uniqueKeysWithValues: codes.flatMap { group in group.codes.split(separator: " ").map { ($0, group.places) } })

    let decimalPlaces: Int

    init?(code: String) {
        guard let places = Self.placesByCode[code[...]] else { return nil }
        decimalPlaces = places
    }
}
