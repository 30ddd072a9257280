import CTransitMicroHTTPD
import TransitSystem

/// What a client has asked for. It is valid only while it is being answered.
package struct ServerRequest {
    package let method: String
    /// Decoded, and without the query.
    package let path: String
    /// Raised if the connection is dropped, so that no reply is needed any more.
    package let cancellation: Cancellation
    let connection: OpaquePointer
    let library: transit_mhd_functions

    package func header(_ name: String) -> String? {
        library.MHD_lookup_connection_value(connection, transit_mhd_header, name).map { String(cString: $0) }
    }

    /// The decoded parameters, in order. One with no `=` has the empty text. Nil means that one is not UTF-8, or has a NUL.
    package var query: [(name: String, value: String)]? {
        typealias Query = [(name: String, value: String)]?
        var query: Query = []
        _ = withUnsafeMutablePointer(to: &query) { pointer in
            library.MHD_get_connection_values_n(
                connection, transit_mhd_query,
                { context, _, name, nameSize, value, valueSize in
                    guard let query = context?.assumingMemoryBound(to: Query.self) else { return transit_mhd_no }
                    guard let name = text(at: name, size: nameSize), let value = text(at: value, size: valueSize) else {
                        query.pointee = nil
                        return transit_mhd_no
                    }
                    query.pointee?.append((name, value))
                    return transit_mhd_yes
                }, pointer)
        }
        return query
    }
}

private func text(at start: UnsafePointer<CChar>?, size: Int) -> String? {
    guard let start else { return "" }
    return strlen(start) == size ? String(validatingCString: start) : nil
}

package struct ServerReply: Sendable {
    package var status: Int
    /// One with a line break in it is left out.
    package var headers: [(name: String, value: String)]
    package var body: [UInt8]

    package init(status: Int = 200, type: String, body: [UInt8]) {
        self.status = status
        headers = [("Content-Type", type)]
        self.body = body
    }
}
