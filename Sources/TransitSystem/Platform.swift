import Synchronization

// The only file that names an operating system. Every other module gets the C library from here.
#if canImport(Glibc)
    @_exported import Glibc
#else
    @_exported import Darwin
#endif

/// Calls that differ between operating systems.
package enum Platform {
    /// How a system names the files of shared libraries.
    package enum LibraryNaming: Sendable {
        case elf, machO

        package static var native: LibraryNaming {
            #if canImport(Darwin)
                .machO
            #else
                .elf
            #endif
        }

        /// What to give `dlopen`, in turn. Apple's loader does not look where Homebrew and MacPorts install.
        package func paths(of name: String, version: Int) -> [String] {
            switch self {
            case .elf: ["lib\(name).so.\(version)"]
            case .machO:
                ["", "/opt/homebrew/lib/", "/usr/local/lib/", "/opt/local/lib/"].map {
                    "\($0)lib\(name).\(version).dylib"
                }
            }
        }
    }

    private static let isLongLived: Atomic<Bool> = Atomic(false)

    package static var processorCount: Int { max(1, sysconf(Int32(_SC_NPROCESSORS_ONLN))) }

    /// Installs a handler after which blocked calls fail with `EINTR` and are not restarted.
    package static func handleSignal(_ number: Int32, with handler: @escaping @convention(c) (Int32) -> Void) {
        var action = sigaction()
        #if canImport(Glibc)
            action.__sigaction_handler.sa_handler = handler
        #else
            action.__sigaction_u.__sa_handler = handler
        #endif
        sigaction(number, &action, nil)
    }

    /// Gives 0 once a file's content is on the disk, as `fsync` does.
    static func synchronize(_ descriptor: Int32) -> Int32 {
        #if canImport(Darwin)
            // There, `fsync` leaves it in the drive's cache. Not every disk can do better.
            if fcntl(descriptor, F_FULLFSYNC) == 0 { return 0 }
        #endif
        return fsync(descriptor)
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

    /// Gives each of two paths the other's place, in one step. False where the disk cannot do that.
    package static func exchange(_ first: String, _ second: String) -> Bool {
        #if os(Linux)
            // `renameat2` is a GNU extension too.
            typealias Rename =
                @convention(c) (Int32, UnsafePointer<CChar>, Int32, UnsafePointer<CChar>, UInt32) -> Int32
            let exchanging: UInt32 = 2
            guard let symbol = dlsym(nil, "renameat2") else { return false }
            return unsafeBitCast(symbol, to: Rename.self)(AT_FDCWD, first, AT_FDCWD, second, exchanging) == 0
        #elseif canImport(Darwin)
            return renamex_np(first, second, UInt32(RENAME_SWAP)) == 0
        #else
            return false
        #endif
    }

    /// When a file's content last changed.
    static func modificationTime(in status: stat) -> timespec {
        #if canImport(Darwin)
            status.st_mtimespec
        #else
            status.st_mtim
        #endif
    }

    /// Turns off the two calls below, for a process that would make them again and again.
    package static func expectLongLife() {
        isLongLived.store(true, ordering: .relaxed)
    }

    /// Asks for the next 30 MB of the heap in huge pages. It suits a short process that fills megabytes, whose faults on
    /// small pages would take a seventh of its time. It is for programs, not for a library to do to its host.
    package static func growHeapByHugePages() {
        #if os(Linux)
            adviseOnHeap(next: 30 << 20, MADV_HUGEPAGE)
        #endif
    }

    /// Has the next megabyte of the heap mapped in one call, in place of 256 faults. It suits a process that lives for
    /// milliseconds and fills about that much. It too is only for programs.
    package static func mapHeapAhead() {
        #if os(Linux)
            // `MADV_POPULATE_WRITE`, which older headers lack and older kernels refuse, to no harm.
            let populate: Int32 = 23
            adviseOnHeap(next: 1 << 20, populate)
        #endif
    }

    #if os(Linux)
        private static func adviseOnHeap(next size: Int, _ advice: Int32) {
            // The Glibc module does not export `mallopt`. Its settings keep the block in the heap, even once it is freed.
            typealias SetOption = @convention(c) (Int32, Int32) -> Int32
            let (trimThreshold, mmapThreshold): (Int32, Int32) = (-1, -3)
            guard !isLongLived.load(ordering: .relaxed), let symbol = dlsym(nil, "mallopt") else { return }
            _ = unsafeBitCast(symbol, to: SetOption.self)(trimThreshold, 64 << 20)
            _ = unsafeBitCast(symbol, to: SetOption.self)(mmapThreshold, 32 << 20)
            let block = malloc(size)
            let page = Int(sysconf(Int32(_SC_PAGESIZE)))
            madvise(UnsafeMutableRawPointer(bitPattern: Int(bitPattern: block) / page * page), size, advice)
            free(block)
        }
    #endif
}
