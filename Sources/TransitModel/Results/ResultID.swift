/// Tells a result from the others of its type. The same departure or journey has the same id in a later answer.
public struct ResultID: Sendable, Hashable {
    private let parts: [String?]

    package init(_ parts: (any CustomStringConvertible)?...) {
        self.parts = parts.map { $0?.description }
    }

    package init(joining ids: [ResultID]) {
        parts = ids.flatMap(\.parts)
    }
}
