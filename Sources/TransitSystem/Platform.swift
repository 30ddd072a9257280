// The only file of the library that names an operating system. Every other module gets the C library from here.
#if canImport(Glibc)
    @_exported import Glibc
#else
    @_exported import Darwin
#endif

/// Calls that differ between operating systems.
package enum Platform {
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

    /// Gives each of two paths the other's place, in one step. False where the disk cannot do that.
    static func exchange(_ first: String, _ second: String) -> Bool {
        #if os(Linux)
            // `renameat2` is a GNU extension too.
            typealias Rename =
                @convention(c) (Int32, UnsafePointer<CChar>, Int32, UnsafePointer<CChar>, UInt32) -> Int32
            let exchanging: UInt32 = 2
            guard let symbol = dlsym(nil, "renameat2") else { return false }
            return unsafeBitCast(symbol, to: Rename.self)(AT_FDCWD, first, AT_FDCWD, second, exchanging) == 0
        #else
            return renamex_np(first, second, UInt32(RENAME_SWAP)) == 0
        #endif
    }

    /// Asks for the next 30 MB of the heap in huge pages. It suits a short process that fills megabytes, whose faults on
    /// small pages would take a seventh of its time. It is for programs, not for a library to do to its host.
    package static func growHeapByHugePages() {
        #if os(Linux)
            // The Glibc module does not export `mallopt`. Its settings keep the block in the heap, even once it is freed.
            typealias SetOption = @convention(c) (Int32, Int32) -> Int32
            let (trimThreshold, mmapThreshold, size): (Int32, Int32, Int) = (-1, -3, 30 << 20)
            guard let symbol = dlsym(nil, "mallopt") else { return }
            _ = unsafeBitCast(symbol, to: SetOption.self)(trimThreshold, 64 << 20)
            _ = unsafeBitCast(symbol, to: SetOption.self)(mmapThreshold, 32 << 20)
            let block = malloc(size)
            let page = Int(sysconf(Int32(_SC_PAGESIZE)))
            madvise(UnsafeMutableRawPointer(bitPattern: Int(bitPattern: block) / page * page), size, MADV_HUGEPAGE)
            free(block)
        #endif
    }
}
