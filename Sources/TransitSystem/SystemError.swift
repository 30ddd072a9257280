/// A failed system call.
package struct SystemError: Error, CustomStringConvertible {
    /// What was being done, worded to follow "cannot": `read feed.zip`.
    package let action: String
    package let code: Int32

    package init(_ action: String, code: Int32 = errno) {
        self.action = action
        self.code = code
    }

    package var description: String { "cannot \(action): \(String(cString: strerror(code)))" }
}
