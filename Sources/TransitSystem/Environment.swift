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

/// A library that is opened on first use, so that a command which does not need it starts sooner.
package struct SharedLibrary: Sendable {
    /// Debian numbers the same interface 4 where other systems number it 5.
    package static let zip: SharedLibrary = SharedLibrary(builds: [("zip", 5), ("zip", 4)])
    package static let zlib: SharedLibrary = SharedLibrary(builds: [("z", 1)])
    package static let isal: SharedLibrary = SharedLibrary(builds: [("isal", 2)])
    /// Debian installs its GnuTLS build under a name of its own.
    package static let curl: SharedLibrary = SharedLibrary(builds: [("curl", 4), ("curl-gnutls", 4)])
    package static let geos: SharedLibrary = SharedLibrary(builds: [("geos_c", 1)])
    package static let microhttpd: SharedLibrary = SharedLibrary(builds: [("microhttpd", 12)])

    private let builds: [(name: String, version: Int)]

    /// A handle for `dlsym`, or nil if the library is not installed.
    package func open() -> UnsafeMutableRawPointer? {
        for path in builds.flatMap({ Platform.LibraryNaming.native.paths(of: $0.name, version: $0.version) }) {
            if let handle = dlopen(path, RTLD_LAZY) { return handle }
        }
        return nil
    }
}

/// Where the system keeps its data.
package enum SystemPath {
    package static var timeZoneFolder: String { Environment.value(of: "TZDIR") ?? "/usr/share/zoneinfo" }
    package static var temporaryFolder: String { Environment.value(of: "TMPDIR") ?? "/tmp" }
    /// Where SQLite sorts what does not fit into memory: https://sqlite.org/tempfiles.html.
    package static var sqliteTemporaryFolder: String {
        let folders = ["SQLITE_TMPDIR", "TMPDIR"].compactMap(Environment.value) + ["/var/tmp", "/usr/tmp", "/tmp"]
        return folders.first { FileSystem.item(at: $0) == .folder && access($0, W_OK | X_OK) == 0 } ?? "."
    }

    /// Nil leaves the choice to libcurl.
    package static var certificateFile: String? { Environment.value(of: "SSL_CERT_FILE") }
}
