/// Quoting for the places where SQL takes no bound value.
package enum SQL {
    package static func identifier(_ name: String) -> String {
        quoted(name, with: UInt8(ascii: "\""))
    }

    package static func literal(_ text: String) -> String {
        quoted(text, with: UInt8(ascii: "'"))
    }

    // By bytes: a quote followed by a combining mark is one `Character`, but SQLite still sees a quote.
    private static func quoted(_ text: String, with quote: UInt8) -> String {
        let body = text.utf8.flatMap { $0 == quote ? [quote, quote] : [$0] }
        return String(decoding: [quote] + body + [quote], as: UTF8.self)
    }
}
