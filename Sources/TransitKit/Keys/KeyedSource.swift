import TransitHTTP

/// A remembered URL and its headers, whose keys are environment variables.
///
/// A database may be a stranger's, and name any server. So a variable is sent only to those that the `KeyFile` lists for it.
struct KeyedSource {
    let url: String
    let headers: [String: String]

    /// Records that this user gives the source's variables to its server.
    func allow() throws {
        guard !variables.isEmpty, let server = try? server() else { return }
        try KeyFile().add(variables.map { KeyFile.Entry(kind: .variable, name: $0, value: server) })
    }

    /// The URL and the headers, with the variables' values in them.
    func filled() throws -> (url: String, headers: [String: String]) {
        let filledURL = try SourceTemplate(url).filled(for: url, escaping: SourceTemplate.percentEncoded)
        let filledHeaders = try headers.mapValues { try SourceTemplate($0).filled(for: url) }
        guard !variables.isEmpty else { return (filledURL, filledHeaders) }
        let server = try TransitError.explaining(downloadOf: url, self.server)
        let allowed = try KeyFile().entries().filter { $0.kind == .variable && $0.value == server }.map(\.name)
        if let variable = variables.first(where: { !allowed.contains($0) }) {
            throw TransitError(
                .notFound, "did not fetch \(url): you have not given $\(variable) to that server",
                advice: "If it is the agency's own, remember the source again: \(action: .rememberRealtimeSource)")
        }
        return (filledURL, filledHeaders)
    }

    private var variables: [String] {
        ([url] + headers.values.sorted()).flatMap { SourceTemplate($0).variableNames }.uniqued()
    }

    /// A proxy or a shared front picks the site by the Host header, so that is part of which server it is.
    private func server() throws -> String {
        let address = try HTTPAddress(SourceTemplate(url).filledWhereSet(escaping: SourceTemplate.percentEncoded))
        let hosts = headers.filter { $0.key.lowercased() == "host" }.map(\.value).sorted()
        return ([address.origin] + hosts).joined(separator: " as ")
    }
}
