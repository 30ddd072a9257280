extension String {
    /// The text on either side of the first `separator`, which must be ASCII.
    func cut(at separator: Unicode.Scalar) -> (before: String, after: String?) {
        guard let index = utf8.firstIndex(of: UInt8(ascii: separator)) else { return (self, nil) }
        return (String(Substring(utf8[..<index])), String(Substring(utf8[utf8.index(after: index)...])))
    }

    /// The text with a backslash before each of the `special` characters.
    func escaping(_ special: String) -> String {
        map { special.contains($0) ? "\\\($0)" : String($0) }.joined()
    }
}
