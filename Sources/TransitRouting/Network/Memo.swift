/// Values for small indexes, each made once. It is faster than a dictionary.
final class Memo<Value> {
    private var values: [Value?] = []

    func value(at index: Int, make: () throws -> Value) rethrows -> Value {
        if index < values.count, let known = values[index] { return known }
        let made = try make()
        values.grow(to: index + 1, with: nil)
        values[index] = made
        return made
    }
}

extension Array {
    mutating func grow(to size: Int, with filler: Element) {
        if size > count { append(contentsOf: repeatElement(filler, count: size - count)) }
    }
}
