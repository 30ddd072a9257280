import TransitHTTP

/// Refuses a source that has a key written out, so that none gets into the database. No error quotes one.
enum KeyCheck {
    /// The headers that hold no secret. Any other may.
    private static let plainHeaders: Set<String> = [
        "accept", "accept-language", "cache-control", "content-type", "origin", "referer", "user-agent",
    ]
    /// A query parameter holds a key if its name has one of these in it, or if it is a jumble.
    private static let wordsForKeys: [String] = [
        "key", "token", "secret", "pass", "pwd", "auth", "sig", "credential", "consumer", "appid", "app_id", "client",
    ]

    static func check(header name: String, value: String) throws {
        guard HTTPHeader.parse("\(name): \(value)".utf8)?.name == name else {
            throw TransitError(.invalidArgument, "a header has a character that HTTP does not allow")
        }
        try SourceTemplate(value).validate()
        guard !plainHeaders.contains(name.lowercased()) else { return }
        // A scheme may come first, as in "Bearer $TRANSIT_KEY".
        let words = value.split(separator: " ")
        let hasOnlyScheme = words.count == 1 || (words.count == 2 && words[0].allSatisfy(\.isLetter))
        guard hasOnlyScheme, SourceText.isVariable(words[words.count - 1]) else {
            throw refusal(of: "the header \(name)", example: "\(setting: .headers, value: "\(name): $TRANSIT_KEY")")
        }
    }

    static func check(url: String) throws {
        try SourceTemplate(url).validate()
        guard let written = WrittenURL(url) else { return }
        if let user = written.user, !SourceText.isVariable(user.secret) {
            throw refusal(of: "the URL's user or password", example: "'https://USER:$TRANSIT_KEY@HOST/...'")
        }
        for parameter in written.rest.split(whereSeparator: "?&#".contains).dropFirst() {
            let pair = parameter.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
            let (name, value) = pair.count == 2 ? (pair[0], pair[1]) : ("", parameter)
            guard value.isEmpty || SourceText.isVariable(value) || !looksLikeKey(name: name, value: value) else {
                let subject =
                    name.isEmpty || SourceText.isJumble(name) ? "the URL's query" : "the URL's parameter \(name)"
                throw refusal(of: subject, example: "'https://HOST/...?key=$TRANSIT_KEY'")
            }
        }
    }

    private static func looksLikeKey(name: Substring, value: Substring) -> Bool {
        let name = name.lowercased()
        let isNamedAsKey = name.indices.contains { start in wordsForKeys.contains { name[start...].hasPrefix($0) } }
        return isNamedAsKey || SourceText.isJumble(value) || SourceText.isJumble(name[...])
    }

    private static func refusal(of subject: String, example: String) -> TransitError {
        TransitError(
            .invalidArgument, "\(subject) looks like a key, and keys are never stored",
            advice: "Put it in an environment variable whose name begins with \(SourceTemplate.variablePrefix).",
            "Then give that name, in single quotes: \(example)")
    }
}
