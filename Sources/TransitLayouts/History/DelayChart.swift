import TransitHistory
import TransitModel
import TransitRendering

/// A picture of delay by hour: a dark bar for the median, within a pale one for the 90th percentile.
package struct DelayChart {
    private static let plot: (left: Double, top: Double, width: Double, height: Double) = (60, 90, 920, 300)

    private let rows: [Punctuality]
    private let title: String
    private let caption: String
    /// In minutes: from one grid line to the next, and the lowest and the highest of them.
    private let step: Int
    private let scale: ClosedRange<Int>

    /// For rows by hour. The bars of several feeds stand side by side.
    package init(_ rows: [Punctuality], title: String?) {
        self.rows = rows
        self.title = title ?? "Delay by hour"
        let feeds = rows.map(\.feed).uniqued()
        let (seen, due) = rows.reduce((0, 0)) { ($0.0 + $1.departuresObserved, $0.1 + $1.departuresScheduled) }
        caption =
            "Minutes late: the median in dark, and the 90th percentile in pale. "
            + "Seen: \(Wording.number(seen)) of \(Wording.count(due, "departure"))."
            + (feeds.count > 1 ? " From left to right: \(feeds.joined(separator: ", "))." : "")
        let delays = rows.flatMap { [$0.medianDelaySeconds, $0.p90DelaySeconds] }.compactMap { $0 }
        let (least, most) = (min(0, delays.min() ?? 0), max(60, delays.max() ?? 0))
        step = [1, 2, 5, 10, 30, 60, 120].first { (most - least) / 60 < $0 * 8 } ?? 360
        scale = least.dividedDown(by: step * 60) * step...(most + step * 60 - 1) / (step * 60) * step
    }

    /// As SVG, or as a page that has a table of the layout's fields too.
    package func write(asPageWith layout: Layout<Punctuality>?, to output: Output) throws {
        guard let layout else { return try output.append(line: markup) }
        let drawing = try MapDrawing([], layout: layout, title: "Hours")
        try MapPage(drawing: drawing, fields: layout.fields, rows: rows, introduction: (title, markup)).write(
            to: output)
    }

    private func height(ofSeconds seconds: Int) -> Double {
        Self.plot.top + Self.plot.height * (Double(scale.upperBound) - Double(seconds) / 60) / Double(scale.count - 1)
    }

    private var markup: Markup {
        let (plot, slot) = (Self.plot, Self.plot.width / 24)
        var markup: Markup = "\(Markup.svgOpening(width: 1000, height: 430, title: title, subtitle: caption))\n"
        for minutes in stride(from: scale.lowerBound, through: scale.upperBound, by: step) {
            let y = height(ofSeconds: minutes * 60)
            markup += """
                <path d="M\(plot.left) \(y)h\(plot.width)" stroke="\(text: minutes == 0 ? "#1d232b" : "#dfe2e5")"/>\
                <text x="\(plot.left - 8)" y="\(y + 4)" text-anchor="end">\(minutes)</text>

                """
        }
        for hour in 0..<24 {
            let x = plot.left + slot * (Double(hour) + 0.5)
            markup += #"<text x="\#(x)" y="\#(plot.top + plot.height + 22)" text-anchor="middle">\#(hour)</text>"#
        }
        let feeds = rows.map(\.feed).uniqued()
        for row in rows {
            guard let hour = row.hour, let median = row.medianDelaySeconds, let worst = row.p90DelaySeconds else {
                continue
            }
            let width = (slot - 8) / Double(feeds.count)
            let x = plot.left + slot * Double(hour) + 4 + width * Double(feeds.firstIndex(of: row.feed) ?? 0)
            let tip = "\(hour) h: median \(Wording.signedMinutes(median)) min, 90% \(Wording.signedMinutes(worst)) min"
            markup += "\n<g><title>\(text: tip)</title>"
            for (seconds, color) in [(worst, "#a9c6e8"), (median, "#1f5fa8")] {
                let (zero, end) = (height(ofSeconds: 0), height(ofSeconds: seconds))
                markup += """
                    <rect x="\(x)" y="\(min(zero, end) - 1)" width="\(width)" height="\(abs(zero - end) + 2)" fill="\(text: color)"/>
                    """
            }
            markup += "</g>"
        }
        markup += "\n</svg>"
        return markup
    }
}
