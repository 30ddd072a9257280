import CTransitOSM
import TransitModel
import TransitStore
import TransitSystem

/// An OpenStreetMap PBF file: a header, and then blocks that can each be read by themselves, on any thread.
struct Extract: Sendable {
    /// What a handler gets is valid only for that call. Objects with no handler are passed over.
    struct Handlers {
        var node: ((_ id: Int64, StreetPoint, OSMTags) -> Void)?
        var way: (_ id: Int64, _ nodes: UnsafeBufferPointer<transit_osm_way_node>, OSMTags) -> Void
        var relation: ((_ id: Int64, _ members: UnsafeBufferPointer<transit_osm_member>, OSMTags) -> Void)?
    }

    // The format's own limits, in bytes.
    private static let longestBlockHeader: Int = 64 << 10
    private static let longestBlock: Int = 32 << 20
    private static let hasZlib: Bool = SharedLibrary.zlib.open().map(transit_osm_load) ?? false

    /// Where each block of data lies in the file.
    private(set) var blocks: [Range<Int>] = []
    /// The box that its header says it was cut to.
    private(set) var statedBox: StreetBox?
    let size: Int
    private let file: File

    var path: String { file.path }

    /// Finds the blocks, so that a file which is cut short is refused before any work is spent.
    init(path: String, cancellation: Cancellation) throws {
        guard let item = FileSystem.item(at: path) else {
            throw TransitError(.notFound, "there is no file \(path)", advice: "Check the path.")
        }
        guard case .file(let size) = item else {
            throw TransitError(
                .invalidArgument, "\(path) is not a file",
                advice: "Name an .osm.pbf file. It is read twice, so it cannot be a pipe.")
        }
        guard Self.hasZlib else {
            throw TransitError(
                .inputOutput, "zlib is not installed",
                advice: "Install it; on Debian and Ubuntu: apt-get install zlib1g")
        }
        self.size = size
        file = try File(path: path)
        guard let first = try? block(at: 0), first.header.is_file_header else { throw try notAnExtract() }
        var box = transit_osm_box()
        try check(bytes(in: first.range)) { transit_osm_read_file_header($0, $1, &box) }
        if let low = box.south_west.point, let high = box.north_east.point { statedBox = StreetBox([low, high]) }
        var offset = first.range.upperBound
        while offset < size {
            try cancellation.check()
            let (header, range) = try block(at: offset)
            if header.is_data { blocks.append(range) }
            offset = range.upperBound
        }
        guard offset == size else { throw cutShort }
    }

    func read(_ block: Range<Int>, with handlers: Handlers) throws {
        var visitor = transit_osm_visitor()
        if handlers.node != nil {
            visitor.node = { context, id, position, tags in
                guard let point = position.point else { return }
                context?.assumingMemoryBound(to: Handlers.self).pointee.node?(id, point, OSMTags(tags))
            }
        }
        visitor.way = { context, id, nodes, count, tags in
            let nodes = UnsafeBufferPointer(start: nodes, count: count)
            context?.assumingMemoryBound(to: Handlers.self).pointee.way(id, nodes, OSMTags(tags))
        }
        if handlers.relation != nil {
            visitor.relation = { context, id, members, count, tags in
                let members = UnsafeBufferPointer(start: members, count: count)
                context?.assumingMemoryBound(to: Handlers.self).pointee.relation?(id, members, OSMTags(tags))
            }
        }
        var handlers = handlers
        try withUnsafeMutablePointer(to: &handlers) { context in
            visitor.context = UnsafeMutableRawPointer(context)
            try check(bytes(in: block)) { transit_osm_read_data($0, $1, visitor) }
        }
    }

    private func block(at offset: Int) throws -> (header: transit_osm_block_header, range: Range<Int>) {
        let start = offset + 4
        let length = try bytes(in: offset..<start).reduce(0) { $0 << 8 | Int($1) }
        if (1...Self.longestBlockHeader).contains(length) {
            let header = transit_osm_read_block_header(try bytes(in: start..<start + length), length)
            if (1...Self.longestBlock).contains(Int(header.size)) {
                return (header, start + length..<start + length + Int(header.size))
            }
        }
        throw unreadable("no block begins at byte \(offset)")
    }

    private func bytes(in range: Range<Int>) throws -> [UInt8] {
        var bytes = [UInt8](repeating: 0, count: range.count)
        guard try bytes.withUnsafeMutableBytes({ try file.read(into: $0, at: range.lowerBound) }) == range.count else {
            throw cutShort
        }
        return bytes
    }

    private func check(_ bytes: [UInt8], with decode: (UnsafeRawPointer?, Int) -> UnsafeMutablePointer<CChar>?) throws {
        guard let failure = bytes.withUnsafeBytes({ decode($0.baseAddress, $0.count) }) else { return }
        defer { free(failure) }
        throw unreadable(String(cString: failure))
    }

    private var cutShort: TransitError {
        TransitError(.invalidInput, "\(path) is cut short", advice: "Download it again.")
    }

    private func unreadable(_ reason: String) -> TransitError {
        TransitError(
            .invalidInput, "\(path) cannot be read: \(reason)",
            advice: "Download it again, or rewrite it with: osmium cat FILE -o streets.osm.pbf")
    }

    private func notAnExtract() throws -> TransitError {
        let start = try bytes(in: 0..<min(size, 512))
        let isXML = start.indices.contains { start[$0...].starts(with: "<osm".utf8) }
        let isPacked = start.starts(with: "BZh".utf8) || start.starts(with: [0x1F, 0x8B])
        let advice =
            if isXML || isPacked {
                "If it is OpenStreetMap XML, convert it with: osmium cat FILE -o streets.osm.pbf"
            } else if start.starts(with: "PK".utf8) {
                "It is a zip. Import a GTFS feed with: \(action: .importFeed)"
            } else {
                "Name an .osm.pbf file, such as those at https://download.geofabrik.de."
            }
        return TransitError(.invalidInput, "\(path) is not an OpenStreetMap extract in PBF format", advice: advice)
    }
}

extension transit_osm_position {
    var point: StreetPoint? {
        is_known ? StreetPoint(Coordinate(latitude: Double(latitude) / 1e7, longitude: Double(longitude) / 1e7)) : nil
    }
}

/// The tags of a node, a way or a relation.
struct OSMTags {
    /// Keys and values in turn, each with a NUL after it.
    private let tags: transit_osm_tags

    fileprivate init(_ tags: transit_osm_tags) {
        self.tags = tags
    }

    var isEmpty: Bool { tags.size == 0 }

    subscript(key: StaticString) -> String? {
        transit_osm_value(tags, key.utf8Start, key.utf8CodeUnitCount).map { String(cString: $0) }
    }

    /// The values of the keys that pass a test.
    func values(where isWanted: (_ key: Slice<UnsafeRawBufferPointer>) -> Bool) -> [String] {
        let texts = UnsafeRawBufferPointer(start: tags.bytes, count: tags.size)
            .split(separator: 0, omittingEmptySubsequences: false)
        return stride(from: 1, to: texts.count, by: 2).filter { isWanted(texts[$0 - 1]) }
            .map { String(decoding: texts[$0], as: UTF8.self) }
    }

    /// Whether a key is there with any value but `no`.
    func affirms(_ key: StaticString) -> Bool {
        (self[key] ?? "no") != "no"
    }
}
