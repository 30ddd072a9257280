extension Decoder {
    /// Decodes a value that is written as one string.
    func decodeText<Value: LosslessStringConvertible>(expecting form: String) throws -> Value {
        let container = try singleValueContainer()
        guard let value = Value(try container.decode(String.self)) else {
            throw DecodingError.dataCorruptedError(in: container, debugDescription: "Expected \(form).")
        }
        return value
    }
}

extension Encoder {
    /// Encodes a value as one string.
    func encodeText(_ value: some LosslessStringConvertible) throws {
        var container = singleValueContainer()
        try container.encode(value.description)
    }
}
