import CTransitSQLite

/// The arguments of one call of a custom function or a virtual table, valid during that call.
package struct FunctionArguments {
    let values: UnsafeBufferPointer<OpaquePointer?>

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

    package func string(at index: Int) -> String {
        String(decoding: bytes(at: index), as: UTF8.self)
    }

    package func bytes(at index: Int) -> UnsafeRawBufferPointer {
        SQLiteValue.bytes(of: values[index])
    }
}

extension Database {
    /// Adds a deterministic scalar function to this connection's SQL. An error that it throws fails the statement.
    package func addFunction(
        named name: String, argumentCount: Int,
        _ body: @escaping (FunctionArguments) throws -> SQLiteValue
    ) throws {
        let code = sqlite3_create_function_v2(
            handle, name, Int32(argumentCount), SQLITE_UTF8 | SQLITE_DETERMINISTIC,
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
        do {
            ResultCell(context: context).set(try body(arguments))
        } catch {
            sqlite3_result_error(context, "\(error)", -1)
        }
    }
}
