// The only file that names an operating system. Every other module gets the C library from here.
#if canImport(Glibc)
    @_exported import Glibc
#else
    @_exported import Darwin
#endif

/// Calls that differ between operating systems.
package enum Platform {
    /// Installs a handler after which blocked calls fail with `EINTR` and are not restarted.
    static func handleSignal(_ number: Int32, with handler: @escaping @convention(c) (Int32) -> Void) {
        var action = sigaction()
        #if canImport(Glibc)
            action.__sigaction_handler.sa_handler = handler
        #else
            action.__sigaction_u.__sa_handler = handler
        #endif
        sigaction(number, &action, nil)
    }

    /// Asks the kernel to start writing a file's dirty pages, so that a later `fsync` has little left to do.
    static func startWriteback(of descriptor: Int32) {
        #if os(Linux)
            // `sync_file_range` is a GNU extension, which the Glibc module does not export.
            typealias SyncFileRange = @convention(c) (Int32, Int64, Int64, UInt32) -> Int32
            let startWriting: UInt32 = 2
            guard let symbol = dlsym(nil, "sync_file_range") else { return }
            _ = unsafeBitCast(symbol, to: SyncFileRange.self)(descriptor, 0, 0, startWriting)
        #endif
    }
}
