/// Hides the parts of a URL where keys are kept: its user and password, its query values, its fragment, and any step
/// of its path that is a jumble of letters and digits.
package enum SourceText {
    private static let mask: Substring = "***"
    private static let shortestJumble: Int = 16

    /// A URL of any scheme, or of none, without its keys. A path stays as it is, and so does the name of a variable.
    package static func hidingSecrets(in source: String) -> String {
        guard let url = WrittenURL(source) else { return source }
        var shown = String(url.scheme)
        if let user = url.user { shown += (isVariable(user.secret) ? user.text : mask) + "@" }
        let rest = url.rest.prefix { $0 != "#" }
        let address = rest.prefix { $0 != "?" }
        let steps = address.split(separator: "/", omittingEmptySubsequences: false)
        let path = steps.dropFirst().map { mayBeKey(step: $0) ? mask : $0 }
        shown += (steps.prefix(1) + path).joined(separator: "/")
        let parameters = rest[address.endIndex...].dropFirst().split(separator: "&").map(hidingValue(of:))
        return parameters.isEmpty ? shown : shown + "?" + parameters.joined(separator: "&")
    }

    /// A sentence in which each URL is without its keys.
    package static func hidingSecretsOfURLs(in message: String) -> String {
        guard message.utf8.contains(where: "/?".utf8.contains) else { return message }
        return message.split(separator: " ", omittingEmptySubsequences: false).map { word in
            let opening = word.prefix(while: "\"'`(".contains)
            let closingCount = word[opening.endIndex...].reversed().prefix(while: "\"'`):;,.".contains).count
            let inner = word[opening.endIndex...].dropLast(closingCount)
            return String(opening) + hidingSecrets(in: String(inner)) + word[inner.endIndex...]
        }.joined(separator: " ")
    }

    /// A name such as `trip_updates_v2.pb` has few digits, and a key has many.
    package static func isJumble(_ text: Substring) -> Bool {
        text.count >= shortestJumble && text.count(where: \.isNumber) >= 3 && text.contains(where: \.isLetter)
    }

    /// A file's name keeps its words and its date apart, where a key goes to and fro between digits, small letters and
    /// capitals. An id that looks like that is hidden too, since nothing tells the two apart.
    private static func mayBeKey(step: Substring) -> Bool {
        if isJumble(step), step.allSatisfy({ $0.isLetter || $0.isNumber }) { return true }
        let turns = zip(step, step.dropFirst()).count { before, after in
            (before.isNumber && after.isLetter) || (before.isLetter && after.isNumber)
                || (before.isLowercase && after.isUppercase)
        }
        // Percent escapes are letters and digits by turns, too.
        return step.count >= shortestJumble && turns - 2 * step.count { $0 == "%" } >= 4
    }

    private static func hidingValue(of parameter: Substring) -> Substring {
        let valueStart = parameter.firstIndex(of: "=").map(parameter.index(after:)) ?? parameter.startIndex
        if isVariable(parameter[valueStart...]) { return parameter }
        // A bare key in Base64 ends with the sign that otherwise follows a name.
        return isJumble(parameter[..<valueStart]) ? mask : parameter[..<valueStart] + mask
    }

    /// Whether it is `$TRANSIT_NAME` or `${TRANSIT_NAME}`, and nothing else.
    package static func isVariable(_ text: Substring) -> Bool {
        let name = text.hasPrefix("${") && text.hasSuffix("}") ? text.dropFirst(2).dropLast() : text.dropFirst()
        return text.hasPrefix("$") && name.hasPrefix("TRANSIT_")
            && name.allSatisfy { $0.isLetter || $0.isNumber || $0 == "_" }
    }
}

/// A URL as a person wrote it, in the parts that matter for its keys. Unlike libcurl, it takes one that is malformed.
package struct WrittenURL {
    /// With its `://`. It may be empty.
    let scheme: Substring
    /// What stands before the `@`. With no password, the user's name is the secret.
    package let user: (text: Substring, secret: Substring)?
    /// From the host on.
    package let rest: Substring

    /// Nil where the text is no URL.
    package init?(_ text: String) {
        guard let start = Self.startOfAuthority(in: text) else { return nil }
        let end = Self.endOfUser(in: text[start...])
        scheme = text[..<start]
        user = end.map { (text[start..<$0], text[start..<$0].split(separator: ":", maxSplits: 1).last ?? "") }
        rest = text[(end.map(text.index(after:)) ?? start)...]
    }

    /// People leave out the scheme, so a query or a password also makes it one.
    private static func startOfAuthority(in text: String) -> String.Index? {
        if let slash = text.firstIndex(of: "/"), text[..<slash].hasSuffix(":"), text[slash...].hasPrefix("//") {
            return text.index(slash, offsetBy: 2)
        }
        let authority = text.prefix { !"/?#".contains($0) }
        guard authority.dropFirst().contains(where: ".:".contains), !authority.hasPrefix("."),
            authority.endIndex < text.endIndex
        else { return nil }
        let hasPassword = authority.drop { $0 != ":" }.contains("@")
        return hasPassword || text.drop { $0 != "?" }.contains("=") ? text.startIndex : nil
    }

    /// Where the `@` after the user and password is.
    private static func endOfUser(in url: Substring) -> String.Index? {
        let authority = url.prefix { !"/?#".contains($0) }
        // A password with a slash that nobody escaped ends the authority early, with no port after its colon.
        let afterColon = authority.drop { $0 != ":" }.dropFirst()
        let host = authority[(authority.lastIndex(of: "@") ?? authority.startIndex)...]
        let endsEarly = !afterColon.allSatisfy(\.isNumber) && !host.contains(where: ".]".contains)
        return (endsEarly ? url : authority).lastIndex(of: "@")
    }
}
