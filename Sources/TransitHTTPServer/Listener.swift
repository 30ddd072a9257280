import CTransitMicroHTTPD
import TransitSystem

/// A socket that listens, for an `HTTPServer` to take over.
package struct Listener: Sendable {
    let socket: Int32
    /// In numbers, and with the port that the system picked in place of 0.
    package let address: Authority

    package init(on wanted: Authority) throws {
        let action = "listen on \(wanted)"
        var hints = addrinfo()
        hints.ai_socktype = transit_stream_socket
        var found: UnsafeMutablePointer<addrinfo>?
        guard getaddrinfo(wanted.host, "\(wanted.port ?? 0)", &hints, &found) == 0, let first = found?.pointee else {
            throw SystemError(action, code: EADDRNOTAVAIL)
        }
        defer { freeaddrinfo(found) }
        let socket = TransitSystem.socket(first.ai_family, first.ai_socktype, 0)
        // Otherwise a restart would have to wait until the last connections were forgotten.
        var reusesAddress: Int32 = 1
        setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &reusesAddress, socklen_t(MemoryLayout<Int32>.size))
        var size = first.ai_addrlen
        guard socket >= 0, bind(socket, first.ai_addr, size) == 0, listen(socket, SOMAXCONN) == 0,
            getsockname(socket, first.ai_addr, &size) == 0, let address = Self.authority(of: first.ai_addr, size: size)
        else {
            defer { close(socket) }
            throw SystemError(action)
        }
        (self.socket, self.address) = (socket, address)
    }

    /// An address to give to a client. In place of `0.0.0.0` it is the first that this machine has on a network.
    package var reachableAddress: Authority {
        guard address.isWildcard else { return address }
        var list: UnsafeMutablePointer<ifaddrs>?
        getifaddrs(&list)
        defer { freeifaddrs(list) }
        let (wanted, unwanted) = (UInt32(IFF_RUNNING), UInt32(IFF_LOOPBACK))
        var next = list
        while let interface = next?.pointee {
            next = interface.ifa_next
            guard interface.ifa_flags & (wanted | unwanted) == wanted, let own = interface.ifa_addr,
                own.pointee.sa_family == AF_INET,
                let found = Self.authority(of: own, size: socklen_t(MemoryLayout<sockaddr_in>.size))
            else { continue }
            return Authority(host: found.host, port: address.port)
        }
        return Authority(host: "127.0.0.1", port: address.port)
    }

    /// What this machine calls itself.
    package static var hostName: String {
        var name = [CChar](repeating: 0, count: 256)
        gethostname(&name, name.count - 1)
        return text(in: name)
    }

    private static func authority(of address: UnsafePointer<sockaddr>, size: socklen_t) -> Authority? {
        var (host, port) = ([CChar](repeating: 0, count: 128), [CChar](repeating: 0, count: 8))
        let inNumbers = NI_NUMERICHOST | NI_NUMERICSERV
        guard getnameinfo(address, size, &host, socklen_t(host.count), &port, socklen_t(port.count), inNumbers) == 0
        else { return nil }
        return Authority(host: text(in: host), port: UInt16(text(in: port)))
    }

    private static func text(in buffer: [CChar]) -> String {
        String(decoding: buffer.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)), as: UTF8.self)
    }
}
