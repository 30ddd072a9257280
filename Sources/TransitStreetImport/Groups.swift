/// Numbers that are joined into groups. Each starts in a group of its own, and a group is known by its lowest number.
struct Groups {
    private var parents: [Int32]

    init(count: Int) {
        parents = Array(0..<Int32(count))
    }

    mutating func group(of member: Int32) -> Int {
        var member = Int(member)
        while parents[member] != member {
            parents[member] = parents[Int(parents[member])]
            member = Int(parents[member])
        }
        return member
    }

    mutating func join(_ one: Int32, _ other: Int32) {
        let (first, second) = (group(of: one), group(of: other))
        parents[max(first, second)] = Int32(min(first, second))
    }
}
