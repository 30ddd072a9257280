import CTransitAssets

/// The HTML, CSS and JavaScript that the build embeds.
package enum Asset {
    /// Nil where `CTransitAssets` has no such file.
    package static func bytes(at path: String) -> [UInt8]? {
        // C would take a zero for the end of the path.
        guard !path.utf8.contains(0), let text = transit_asset(path) else { return nil }
        return Array(String(cString: text).utf8)
    }

    /// One of the files that a map's page or a printed timetable is made of.
    static func picturePart(_ name: StaticString) -> [UInt8] {
        guard let bytes = bytes(at: "pictures/\(name)") else { preconditionFailure("assets.c does not list \(name)") }
        return bytes
    }
}
