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
    /// For each row. One of greater `strength` is drawn above, and one with no value has less than 0.
    private(set) var paints: [(color: MapColor, strength: Double)]

    /// `darkest` is how far along the ramp the strongest class lies, from 0 to 1.
    init<Row>(_ style: MapStyle<Row>, rows: [Row], kind: MapShape.Kind, darkest: Double) {
        // A thin line of the areas' grey would pass for a street.
        let unchanged: MapColor = kind == .area ? .unchanged : MapColor.unchanged.darkened(to: 0.7)
        switch style.color ?? .uniform {
        case .uniform:
            self.init(paints: rows.map { _ in (.standard, 0) })
        case .categories(let heading, let category):
            self.init(heading, categories: rows.map(category))
        case .classes(let heading, let strongest, let limits, let value):
            let values = rows.map { value($0).flatMap { $0.isFinite ? $0 : nil } }
            if limits == nil, values.contains(where: { $0 ?? 0 < 0 }), values.contains(where: { $0 ?? 0 > 0 }) {
                self.init(heading, changes: values, moreIsWorse: false, unchanged: unchanged)
            } else {
                self.init(heading, values: values, limits: limits, strongest: strongest, darkest: darkest)
            }
        case .change(let change):
            let values = rows.map { change.value($0).flatMap { $0.isFinite ? $0 : nil } }
            self.init(change.heading, changes: values, moreIsWorse: change.moreIsWorse, unchanged: unchanged)
        }
        if let blank = paints.first(where: { $0.strength < 0 }) {
            entries.append(Entry(color: blank.color, text: style.wordsForNoValue))
        }
    }

    /// Both sides have the same edges, so that a loss is as dark as a gain of its size. Gains are listed first.
    private init(_ heading: String, changes: [Double?], moreIsWorse: Bool, unchanged: MapColor) {
        let sizes = changes.compactMap { $0?.magnitude }.filter { $0 > 0 }.sorted()
        let limits = Self.roundLimits(for: sizes, at: [0.5, 0.85])
        // From -3 to 3, where 0 is no change.
        let steps = changes.map { change in
            change.map { change in
                change == 0 ? 0 : (limits.partitionPoint { change.magnitude <= $0 } + 1) * (change < 0 ? -1 : 1)
            }
        }
        func color(_ step: Int) -> MapColor {
            guard step != 0 else { return unchanged }
            let shades = (step > 0) != moreIsWorse ? MapColor.gains : MapColor.losses
            return shades[limits.isEmpty ? 1 : abs(step) > limits.count ? 2 : abs(step) - 1]
        }
        self.init(paints: steps.map { $0.map { (color($0), Double(abs($0))) } ?? (.slate, -1) })
        self.heading = heading
        let known = steps.compactMap { $0 }
        entries = (min(0, known.min() ?? 0)...max(0, known.max() ?? 0)).reversed().map { step in
            let edges = ([0] + limits + sizes.suffix(1)).map {
                $0 == 0 ? "0" : (step < 0 ? "−" : "+") + RoundNumber.text($0)
            }
            let text =
                switch abs(step) {
                case 0: "no change"
                case limits.count + 1 where !limits.isEmpty: "\(step < 0 ? "below" : "over") \(edges[limits.count])"
                default: "\(edges[abs(step) - 1]) to \(edges[abs(step)])"
                }
            return Entry(color: color(step), text: text)
        }
        if moreIsWorse { entries.reverse() }
    }

    private init(paints: [(color: MapColor, strength: Double)]) {
        self.paints = paints
    }

    private init(_ heading: String, categories: [MapCategory?]) {
        // Feeds split a line into several routes, and give only some of them its colour.
        let colored = Dictionary(categories.compactMap { $0?.color == nil ? nil : $0 }.map { ($0.name, $0) }) { $1 }
        let categories = categories.map { $0.map { $0.color == nil ? colored[$0.name] ?? $0 : $0 } }
        let distinct = categories.compactMap { $0 }.uniqued()
        var colors: [MapCategory: MapColor] = [:]
        for (index, category) in distinct.enumerated() {
            colors[category] = category.color?.darkened(to: 0.76) ?? MapColor.palette[index % MapColor.palette.count]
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

    private init(_ heading: String, values: [Double?], limits given: [Double]?, strongest: MapExtreme, darkest: Double)
    {
        let known = values.compactMap { $0 }.sorted()
        let greatest = known.last ?? -.infinity
        let limits =
            given
            ?? Self.roundLimits(
                for: known, at: (1..<Self.automaticClassCount).map { Double($0) / Double(Self.automaticClassCount) })
        // The class above the last limit is listed only if something is in it.
        let count = limits.count + (greatest > limits.last ?? -.infinity ? 1 : 0)
        let classes = (0..<count).map { index in
            let rank = strongest == .highest ? index : count - 1 - index
            let strength = count == 1 ? 0.75 : Double(rank) / Double(count - 1)
            return (color: MapColor(strength: strength * darkest), strength: strength)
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
                case 0 where limits[0] == 0 && known.first == 0: "0"
                case 0: "up to \(edges[0])"
                case edges.count: "over \(edges[index - 1])"
                default: "\(edges[index - 1]) to \(edges[index])"
                }
            return Entry(color: paint.color, text: text)
        }
    }

    /// Limits that have about these shares of the values below them.
    private static func roundLimits(for sorted: [Double], at shares: [Double]) -> [Double] {
        guard let least = sorted.first, let greatest = sorted.last else { return [] }
        let quantiles = shares.map { sorted[Int(Double(sorted.count - 1) * $0)] }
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
        TextLine(self).truncated(to: width).rendered(with: .none)
    }

    /// About how wide it is in a picture. Many feeds write their names in capitals, which are wider.
    func width(inFontOfSize size: Double) -> Double {
        (Double(displayWidth) * 0.55 + Double(count(where: \.isUppercase)) * 0.15) * size
    }
}
