import TransitHTTPServer
import TransitRendering

/// The files of the folder `page` in `CTransitAssets`.
enum Page {
    private static let types: [Substring: String] = [
        "html": MediaType.html, "js": "text/javascript; charset=utf-8", "css": "text/css; charset=utf-8",
        "svg": MediaType.svg, "webmanifest": "application/manifest+json",
    ]

    /// Only the page's own files run, and no text can be assigned as markup.
    private static let policy: String = """
        default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
        manifest-src 'self'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'
        """

    static func file(at path: Substring, frameAncestors: String) -> ServerReply? {
        let name = path == "/" ? "index.html" : path.dropFirst()
        guard let body = Asset.bytes(at: "page/\(name)"),
            let type = name.split(separator: ".").last.flatMap({ types[$0] })
        else {
            return nil
        }
        var reply = ServerReply(type: type, body: body)
        reply.headers.append(("Content-Security-Policy", "\(policy); frame-ancestors \(frameAncestors)"))
        return reply
    }
}
