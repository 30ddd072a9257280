import CTransitCurl

/// libcurl, which is loaded when it is first needed.
enum CurlLibrary {
    private static let loaded: transit_curl_functions? = {
        var functions = transit_curl_functions()
        return transit_curl_load(&functions) ? functions : nil
    }()

    static func functions() throws -> transit_curl_functions {
        guard let loaded else { throw HTTPError.libraryMissing }
        return loaded
    }
}
