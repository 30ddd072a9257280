import CTransitSQLite

/// The arguments of one call of a custom function, valid during that call.
package struct FunctionArguments {
    fileprivate let values: UnsafeBufferPointer<OpaquePointer?>

    package func value(at index: Int) -> SQLiteValue {
        SQLiteValue(values[index])
    }

    package func isNull(at index: Int) -> Bool {
        sqlite3_value_type(values[index]) == SQLITE_NULL
    }

    package func int(at index: Int) -> Int {
        Int(sqlite3_value_int64(values[index]))
    }

    package func double(at index: Int) -> Double {
        sqlite3_value_double(values[index])
    }

    package func bytes(at index: Int) -> UnsafeRawBufferPointer {
        SQLiteValue.bytes(of: values[index])
    }
}

extension Database {
    /// Adds a scalar function to this connection's SQL. An error that it throws fails the statement.
    package func addFunction(
        named name: String, argumentCount: Int, isDeterministic: Bool = true,
        _ body: @escaping (FunctionArguments) throws -> SQLiteValue
    ) throws {
        let code = sqlite3_create_function_v2(
            handle, name, Int32(argumentCount), SQLITE_UTF8 | (isDeterministic ? SQLITE_DETERMINISTIC : 0),
            Unmanaged.passRetained(CustomFunction(body)).toOpaque(),
            { context, count, values in
                let function = Unmanaged<CustomFunction>.fromOpaque(sqlite3_user_data(context)).takeUnretainedValue()
                function.call(context, FunctionArguments(values: UnsafeBufferPointer(start: values, count: Int(count))))
            }, nil, nil,
            { function in function.map { Unmanaged<CustomFunction>.fromOpaque($0).release() } })
        guard code == SQLITE_OK else { throw SQLiteError(lastOf: handle) }
    }
}

private final class CustomFunction {
    private let body: (FunctionArguments) throws -> SQLiteValue

    init(_ body: @escaping (FunctionArguments) throws -> SQLiteValue) {
        self.body = body
    }

    func call(_ context: OpaquePointer?, _ arguments: FunctionArguments) {
        let copy = transit_sqlite_transient()
        do {
            switch try body(arguments) {
            case .null: sqlite3_result_null(context)
            case .integer(let number): sqlite3_result_int64(context, Int64(number))
            case .real(let number): sqlite3_result_double(context, number)
            case .text(let text):
                sqlite3_result_text64(context, text, UInt64(text.utf8.count), copy, UInt8(SQLITE_UTF8))
            case .blob(let bytes) where bytes.isEmpty: sqlite3_result_zeroblob(context, 0)
            case .blob(let bytes): sqlite3_result_blob64(context, bytes, UInt64(bytes.count), copy)
            }
        } catch {
            sqlite3_result_error(context, "\(error)", -1)
        }
    }
}
