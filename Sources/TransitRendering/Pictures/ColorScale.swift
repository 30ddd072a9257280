import TransitModel

/// The colour of each row, and the part of the legend that explains them.
struct ColorScale {
    struct Entry {
        let color: MapColor
        let text: String
    }

    private static let mostEntries: Int = 20
    private static let automaticClassCount: Int = 6

    private(set) var heading: String = ""
    private(set) var entries: [Entry] = []
    /// What stands below the entries, when there was no room for all.
    private(set) var remark: String?
    /// For each row. One of greater `strength` is drawn above.
    private(set) var paints: [(color: MapColor, strength: Double)]

    init<Row>(_ coloring: MapColoring<Row>, rows: [Row]) {
        switch coloring {
        case .uniform:
            self.init(paints: rows.map { _ in (.standard, 0) })
        case .categories(let heading, let category):
            self.init(heading, categories: rows.map(category))
        case .classes(let heading, let strongest, let limits, let value):
            let values = rows.map { value($0).flatMap { $0.isFinite ? $0 : nil } }
            self.init(heading, values: values, limits: limits, strongest: strongest)
        }
    }

    private init(paints: [(color: MapColor, strength: Double)]) {
        self.paints = paints
    }

    private init(_ heading: String, categories: [MapCategory?]) {
        let distinct = categories.compactMap { $0 }.uniqued()
        var colors: [MapCategory: MapColor] = [:]
        for (index, category) in distinct.enumerated() {
            colors[category] = category.color ?? MapColor.palette[index % MapColor.palette.count]
        }
        self.init(paints: categories.map { $0.flatMap { colors[$0] }.map { ($0, 1) } ?? (.unknown, 0) })
        self.heading = heading
        entries = distinct.map { Entry(color: colors[$0] ?? .unknown, text: $0.name) }
        guard entries.count > Self.mostEntries else { return }

        // A large network has few colours, each for a kind of route.
        let names = Dictionary(grouping: entries, by: \.color)
        let shared = entries.uniqued(by: \.color).map { (color: $0.color, names: names[$0.color]?.map(\.text) ?? []) }
        entries = shared.prefix(Self.mostEntries).map { Entry(color: $0.color, text: Self.list($0.names)) }
        let unlisted = shared.dropFirst(Self.mostEntries).reduce(0) { $0 + $1.names.count }
        if unlisted > 0 { remark = "and \(Wording.number(unlisted)) more" }
    }

    private init(_ heading: String, values: [Double?], limits given: [Double]?, strongest: MapExtreme) {
        let known = values.compactMap { $0 }.sorted()
        let greatest = known.last ?? -.infinity
        let limits = given ?? Self.roundLimits(for: known)
        // The class above the last limit is listed only if something is in it.
        let count = limits.count + (greatest > limits.last ?? -.infinity ? 1 : 0)
        let classes = (0..<count).map { index in
            let rank = strongest == .highest ? index : count - 1 - index
            let strength = count == 1 ? 0.75 : Double(rank) / Double(count - 1)
            return (color: MapColor(strength: strength), strength: strength)
        }
        self.init(
            paints: values.map { value in
                value.map { value in classes[limits.partitionPoint { value <= $0 }] } ?? (.unknown, -1)
            })
        self.heading = heading
        let edges = limits.map(RoundNumber.text)
        entries = classes.enumerated().map { index, paint in
            let text =
                switch index {
                case _ where edges.isEmpty: "up to \(RoundNumber.text(greatest))"
                case 0: "up to \(edges[0])"
                case edges.count: "over \(edges[index - 1])"
                default: "\(edges[index - 1]) to \(edges[index])"
                }
            return Entry(color: paint.color, text: text)
        }
        if known.count < values.count { entries.append(Entry(color: .unknown, text: "no value")) }
    }

    /// Limits that put about as many values into each class.
    private static func roundLimits(for sorted: [Double]) -> [Double] {
        guard let least = sorted.first, let greatest = sorted.last else { return [] }
        let quantiles = (1..<automaticClassCount).map { sorted[(sorted.count - 1) * $0 / automaticClassCount] }
        let isWhole = sorted.allSatisfy { $0 == $0.rounded() }
        let rounded = quantiles.map(RoundNumber.near).map { isWhole ? $0.rounded() : $0 }
        let limits = rounded.filter((least..<greatest).contains).uniqued().sorted()
        // Values that lie close together have no round number between them.
        return limits.isEmpty ? quantiles.filter { $0 < greatest }.uniqued() : limits
    }

    private static func list(_ names: [String]) -> String {
        let whole = names.joined(separator: ", ")
        guard names.count > 1, whole.displayWidth > MapLegend.textWidth else { return whole }
        let rest = " and \(Wording.number(names.count - 1)) more"
        return names[0].shortened(to: MapLegend.textWidth - rest.count) + rest
    }
}

extension String {
    /// Cut to a width in terminal cells, which also tells roughly how wide it is in a picture.
    package func shortened(to width: Int) -> String {
        Line(self).truncated(to: width).rendered(with: .none)
    }
}
