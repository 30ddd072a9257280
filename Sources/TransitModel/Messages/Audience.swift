import TransitSystem

/// Whom errors, hints and notes are for. It holds within `withAudience`, so one process can serve several at once.
public struct Audience: Sendable {
    /// How messages name settings and actions.
    public var vocabulary: any Vocabulary
    /// Hears that a write is held up by another program. Any thread may call it.
    public var onWait: @Sendable (_ message: String) -> Void

    /// The defaults are those that hold outside `withAudience`.
    public init(
        vocabulary: any Vocabulary = SwiftVocabulary(), onWait: @escaping @Sendable (String) -> Void = { _ in }
    ) {
        self.vocabulary = vocabulary
        self.onWait = onWait
    }

    package static var current: Audience { Threads.context.get() as? Audience ?? Audience() }
}

/// Words the messages of all that `work` does for an audience.
public func withAudience<Value>(_ audience: Audience, _ work: () throws -> Value) rethrows -> Value {
    try Threads.context.withValue(audience, operation: work)
}

/// Words the messages of all that `work` and its child tasks do for an audience.
public func withAudience<Value>(
    _ audience: Audience, isolation: isolated (any Actor)? = #isolation, _ work: () async throws -> Value
) async rethrows -> Value {
    try await Threads.context.withValue(audience, operation: work, isolation: isolation)
}

/// Names settings and actions as the reader of a message knows them: as properties, options or the fields of a form.
public protocol Vocabulary: Sendable {
    /// `placeholder` stands for a value that the reader is to choose.
    func text(for setting: Setting, placeholder: String?) -> String
    /// A setting with the value to give it.
    func text(for setting: Setting, value: String) -> String
    /// What to do.
    func text(for action: Action) -> String
}

// A message is an ordinary string, such as "Pick one with \(setting: .feed, placeholder: "NAME")."
extension DefaultStringInterpolation {
    package mutating func appendInterpolation(setting: Setting, placeholder: String? = nil) {
        appendLiteral(Audience.current.vocabulary.text(for: setting, placeholder: placeholder))
    }

    package mutating func appendInterpolation(setting: Setting, value: some CustomStringConvertible) {
        appendLiteral(Audience.current.vocabulary.text(for: setting, value: value.description))
    }

    package mutating func appendInterpolation(action: Action) {
        appendLiteral(Audience.current.vocabulary.text(for: action))
    }
}
