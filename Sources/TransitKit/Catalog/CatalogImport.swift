import TransitCatalog
import TransitHTTP

/// What came of importing a feed by its id.
public struct CatalogImport: Sendable, Equatable {
    /// The list's row. Its id is a newer one if the list has replaced the feed.
    public let feed: CatalogFeed
    /// What was stored, and under which name.
    public let summary: ImportSummary
    /// The realtime sources that need no key, and are now remembered. A feed that had some keeps those instead.
    public let rememberedSources: [String]
    /// What to remember once you have a key. Empty for a feed that had sources.
    public let keyOffers: [RealtimeKeyOffer]
    /// What was done other than asked, such as that the mirror stood in for the publisher.
    public let notes: [String]
}

/// Realtime sources that need a key, in the form that `rememberRealtimeSources` takes.
public struct RealtimeKeyOffer: Sendable, Equatable {
    /// Where to get the key.
    public let signUpURL: String?
    /// The environment variable to put it in. Each feed has its own, so that no agency is sent another's key.
    public let variable: String
    /// With the feed's open sources, since what is remembered replaces them.
    public let sources: [String]
    /// Empty where the key goes into the URLs.
    public let headers: [String: String]

    init(terms: CatalogEntry.KeyTerms, urls: [String], openURLs: [String], feedID: String) {
        let label = feedID.uppercased().map { $0.isASCII && ($0.isLetter || $0.isNumber) ? $0 : "_" }
        let variable = "\(SourceTemplate.variablePrefix)\(String(label))_KEY"
        let servers = urls.compactMap { try? HTTPAddress($0).origin }
        // A header goes to every source, and must not reach another's server.
        let companions = openURLs.filter { url in
            (try? KeyCheck.check(url: url)) != nil
                && (!terms.isHeader || (try? HTTPAddress(url).origin).map(servers.contains) == true)
        }
        let parameter = "\(SourceTemplate.percentEncoded(terms.name))=$\(variable)"
        self.variable = variable
        signUpURL = terms.signUpURL
        sources = urls.map { terms.isHeader ? $0 : $0 + ($0.contains("?") ? "&" : "?") + parameter } + companions
        headers = terms.isHeader ? [terms.name: "$\(variable)"] : [:]
    }
}
