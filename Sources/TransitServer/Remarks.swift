import Synchronization
import TransitKit
import TransitRendering

/// What a command would have said on standard error, for a header to carry. Any thread may add to it.
package final class Remarks: Sendable {
    private struct Remark: Equatable {
        let isWarning: Bool
        let message: String
        let advice: [String]

        var datum: Datum {
            let kind = isWarning ? "warning" : "note"
            return .object([("kind", .text(kind)), ("message", .text(message)), ("advice", advice.datum)])
        }
    }

    static let header: String = "Transit-Notes"
    /// A proxy may allow as little as 4 kB for all headers.
    private static let mostBytes: Int = 2500
    /// Even if each takes an escape, one text fits.
    private static let longestText: Int = 400

    private let all: Mutex<[Remark]> = Mutex([])

    package func add(_ message: String, advice: [String] = [], isWarning: Bool = false) {
        let remark = Remark(isWarning: isWarning, message: Self.fitted(message), advice: advice.map(Self.fitted))
        all.withLock { if !$0.contains(remark) { $0.append(remark) } }
    }

    /// Those that fit, with the warnings first. Nil where there are none.
    var headerValue: String? {
        let all = all.withLock { $0 }
        var items: [String] = []
        var room = Self.mostBytes
        for remark in all.filter(\.isWarning) + all.filter({ !$0.isWarning }) {
            let item = remark.datum.asciiJSON
            guard item.utf8.count < room else { continue }
            room -= item.utf8.count + 1
            items.append(item)
        }
        return items.isEmpty ? nil : "[\(items.joined(separator: ","))]"
    }

    private static func fitted(_ text: String) -> String {
        let units = SourceText.hidingSecretsOfURLs(in: text).utf16
        return String(decoding: units.prefix(longestText), as: UTF16.self) + (units.count > longestText ? "…" : "")
    }
}

extension Datum {
    /// As one line of JSON.
    var json: [UInt8] {
        let output = Output { _ in }
        return output.capture { output.appendJSON(self) }
    }

    /// As JSON that a header can carry, whatever text is in it.
    var asciiJSON: String {
        let json = json
        let text = String(decoding: json, as: UTF8.self)
        guard text.utf16.count < json.count else { return text }
        return text.unicodeScalars.map { $0.isASCII ? String($0) : JSONEscape.sequence(for: $0) }.joined()
    }
}
