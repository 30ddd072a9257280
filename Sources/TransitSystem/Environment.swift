/// The process's environment variables.
package enum Environment {
    /// The variable's value. An empty one counts as unset.
    package static func value(of name: String) -> String? {
        guard let value = getenv(name), value.pointee != 0 else { return nil }
        return String(cString: value)
    }
}
