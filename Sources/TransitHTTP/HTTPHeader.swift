/// Header lines, as they are typed and sent.
package enum HTTPHeader {
    /// Splits `Name: value`. Nil means that the line is no header.
    package static func parse(_ line: some Collection<UInt8>) -> (name: String, value: String)? {
        guard let colon = line.firstIndex(of: UInt8(ascii: ":")) else { return nil }
        let name = String(decoding: line[..<colon], as: UTF8.self)
        let value = String(decoding: trimmed(line[colon...].dropFirst()), as: UTF8.self)
        return isValid(name: name, value: value) ? (name, value) : nil
    }

    /// The line to hand to libcurl, for which `Name:` would mean "leave this header out" and `Name;` is an empty one.
    static func line(name: String, value: String) throws -> String {
        guard isValid(name: name, value: value) else { throw HTTPError.invalidHeader }
        return trimmed(value.utf8).isEmpty ? "\(name);" : "\(name): \(value)"
    }

    /// A line break in either part would start a header of its own.
    private static func isValid(name: String, value: String) -> Bool {
        !name.isEmpty && name.utf8.allSatisfy { (0x21...0x7E).contains($0) && !#""(),/:;<=>?@[\]{}"#.utf8.contains($0) }
            && value.utf8.allSatisfy { $0 == UInt8(ascii: "\t") || ($0 >= 0x20 && $0 != 0x7F) }
    }

    private static func trimmed(_ bytes: some Collection<UInt8>) -> [UInt8] {
        let isSpace: (UInt8) -> Bool = { " \t\r\n".utf8.contains($0) }
        return bytes.drop(while: isSpace).reversed().drop(while: isSpace).reversed()
    }
}
