import TransitStore
import TransitSystem

extension TransitError {
    /// Runs `body`, and words a failed call to the system for the user.
    package static func explainingSystemErrors<Value>(_ body: () throws -> Value) throws -> Value {
        do {
            return try body()
        } catch let error as SystemError {
            throw TransitError(error)
        }
    }
}
