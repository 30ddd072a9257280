/// A result with one list of fields, from which come its encoding and all of its command's formats.
package protocol ResultRow: DatumConvertible, Encodable {
    static var fields: FieldList<Self> { get }
}

extension ResultRow {
    package static var datumKind: DatumKind { fields.objectKind }

    /// A result whose query names some of its fields has its own.
    package var datum: Datum { Self.fields.object(self) }

    /// Encodes the keys and values that its command writes as JSON.
    public func encode(to encoder: any Encoder) throws {
        try datum.encode(to: encoder)
    }
}

extension Datum: Encodable {
    package func encode(to encoder: any Encoder) throws {
        if case .object(let members) = self {
            var container = encoder.container(keyedBy: FieldKey.self)
            for member in members { try container.encode(member.value, forKey: FieldKey(member.key)) }
            return
        }
        var container = encoder.singleValueContainer()
        switch self {
        case .bool(let value): try container.encode(value)
        case .integer(let value): try container.encode(value)
        case .real(let value) where value.isFinite: try container.encode(value)
        case .text(let value): try container.encode(value)
        case .list(let items): try container.encode(items)
        default: try container.encodeNil()
        }
    }
}

/// Any name as a coding key.
package struct FieldKey: CodingKey {
    package let stringValue: String
    package var intValue: Int? { nil }

    package init(_ name: String) {
        stringValue = name
    }

    package init(stringValue: String) {
        self.init(stringValue)
    }

    package init?(intValue: Int) {
        return nil
    }
}
