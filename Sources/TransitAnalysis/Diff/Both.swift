/// A value for each of the two releases that are compared.
struct Both<Value> {
    var old: Value
    var new: Value

    var values: [Value] { [old, new] }

    func map<Result>(_ transform: (Value) throws -> Result) rethrows -> Both<Result> {
        Both<Result>(old: try transform(old), new: try transform(new))
    }

    /// Transforms each value together with the same release's value of another pair.
    func map<Other, Result>(with other: Both<Other>, _ transform: (Value, Other) throws -> Result) rethrows
        -> Both<Result>
    {
        Both<Result>(old: try transform(old, other.old), new: try transform(new, other.new))
    }
}

extension Both: Sendable where Value: Sendable {}
extension Both: Equatable where Value: Equatable {}
extension Both: Hashable where Value: Hashable {}

extension Both where Value: Collection {
    var isInBoth: Bool { !old.isEmpty && !new.isEmpty }
}

extension Dictionary where Value == Int {
    /// Numbers keys from 0 in the order in which they are met, so that equal things of both releases get one number.
    mutating func number(of key: Key) -> Int {
        if let known = self[key] { return known }
        let number = count
        self[key] = number
        return number
    }

    var keysByNumber: [Key] {
        var keys = [Key?](repeating: nil, count: count)
        for (key, number) in self { keys[number] = key }
        return keys.compactMap { $0 }
    }
}
