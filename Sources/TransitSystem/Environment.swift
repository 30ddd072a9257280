/// The process's environment variables.
package enum Environment {
    /// The variable's value. An empty one counts as unset.
    package static func value(of name: String) -> String? {
        guard let value = getenv(name), value.pointee != 0 else { return nil }
        return String(cString: value)
    }

    /// The folder that an XDG variable names, or else its default in the user's home. The specification says to ignore
    /// a relative path.
    package static func userFolder(named variable: String, underHome fallback: String) -> String? {
        if let folder = value(of: variable), folder.hasPrefix("/") { return folder }
        return value(of: "HOME").map { "\($0)/\(fallback)" }
    }
}
