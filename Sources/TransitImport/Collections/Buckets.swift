/// The numbers `0..<count`, gathered by a small key in linear time.
struct Buckets {
    private let members: [Int32]
    private let starts: [Int]

    /// A number whose key is nil is left out.
    init(count: Int, keyCount: Int, key: (Int) -> Int?) {
        var starts = [Int](repeating: 0, count: keyCount + 1)
        for member in 0..<count { if let key = key(member) { starts[key + 1] += 1 } }
        for key in 0..<keyCount { starts[key + 1] += starts[key] }
        var members = [Int32](repeating: 0, count: starts[keyCount])
        var next = starts
        for member in 0..<count {
            guard let key = key(member) else { continue }
            members[next[key]] = Int32(member)
            next[key] += 1
        }
        (self.members, self.starts) = (members, starts)
    }

    func isEmpty(_ key: Int) -> Bool {
        starts[key] == starts[key + 1]
    }

    subscript(key: Int) -> ArraySlice<Int32> {
        members[starts[key]..<starts[key + 1]]
    }
}
