/// A value in a JSON document, with repeated keys kept. SQLite is the parser at hand.
package final class JSONNode {
    /// Nil outside an object.
    package let key: String?
    /// As SQLite names it: `object`, `array`, `text`, `integer`, `real`, `true`, `false` or `null`.
    private let type: String
    /// Of a string or a number.
    private let atom: SQLiteValue
    package private(set) var children: [JSONNode] = []

    private init(key: String?, type: String, atom: SQLiteValue) {
        self.key = key
        self.type = type
        self.atom = atom
    }

    /// Nil for a text that is not JSON. `parser` is any connection.
    package static func parse(_ json: String, with parser: Database) throws -> JSONNode? {
        let rows = try parser.executeQuery(
            "SELECT id, parent, key, type, atom FROM json_tree(iif(json_valid(?1), ?1, NULL))", [json])
        // The nodes come in the order of the text, so a node's parent is always among those still open.
        var open: [(id: Int, node: JSONNode)] = []
        while try rows.next() {
            while open.count > 1, open.last?.id != rows.int(at: 1) { open.removeLast() }
            let key = open.last?.node.isObject == true ? rows.string(at: 2) : nil
            let node = JSONNode(key: key, type: rows.string(at: 3), atom: rows.value(at: 4))
            open.last?.node.children.append(node)
            open.append((rows.int(at: 0), node))
        }
        return open.first?.node
    }

    package var isObject: Bool { type == "object" }
    /// Nil unless it is an array.
    package var items: [JSONNode]? { type == "array" ? children : nil }

    /// Nil unless it is an array whose every item gives a value.
    package func list<Value>(of value: (JSONNode) -> Value?) -> [Value]? {
        items.map { $0.compactMap(value) }.flatMap { $0.count == children.count ? $0 : nil }
    }

    /// The first two of an array of numbers, as GeoJSON writes a position.
    package var point: (x: Double, y: Double)? {
        list(of: \.number).flatMap { $0.count >= 2 ? ($0[0], $0[1]) : nil }
    }

    private var number: Double? {
        switch atom {
        case .integer(let number) where type == "integer": Double(number)
        case .real(let number) where number.isFinite: number
        default: nil
        }
    }

    /// A string, or a number as one.
    package var text: String? {
        switch atom {
        case .text(let text): text
        case .integer(let number) where type == "integer": String(number)
        case .real(let number): String(number)
        default: nil
        }
    }

    package subscript(key: String) -> JSONNode? {
        children.first { $0.key == key }
    }

    /// The first key that any object within has twice.
    package var repeatedKey: String? {
        var waiting = [self]
        while let node = waiting.popLast() {
            var keys: Set<String> = []
            if let key = node.children.compactMap(\.key).first(where: { !keys.insert($0).inserted }) { return key }
            waiting += node.children.reversed()
        }
        return nil
    }
}
