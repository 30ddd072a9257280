import TransitModel
import TransitRendering

/// One frame of a progress bar: how far, how fast and how long still.
struct ProgressBar {
    /// What is counted.
    enum Work {
        case bytes(ofFile: String)
        /// With their name, in the plural.
        case items(String)
    }

    let work: Work
    let done: Int
    /// Zero where it is not known.
    let total: Int
    let seconds: Double

    func line(width: Int) -> TextLine {
        // The first moments say little about the rate.
        let rate = seconds >= 0.2 && done > 0 ? Double(done) / seconds : nil
        var figures = rate.map { ["\(amount(Int(min($0, 1e15))))/s"] } ?? []
        guard total > 0 else {
            return TextLine(([amount(done)] + figures + [label]).joined(separator: "  ")).truncated(to: width)
        }
        let fraction = min(1, max(0, Double(done) / Double(total)))
        if let rate, done < total {
            figures.append("\(Wording.duration(Int(min(Double(total - done) / rate, 1e9).rounded(.up)))) left")
        }
        let cells = min(30, max(5, width - 50))
        let filled = Int(fraction * Double(cells))
        let bar =
            TextLine(String(repeating: "█", count: filled))
            + TextLine(String(repeating: "░", count: cells - filled), .dim)
        let percent = TextLine("\(Int(fraction * 100))%").padded(to: 5, .right)
        return (bar + percent + TextLine(figures.map { "  \($0)" }.joined()) + TextLine("  \(label)", .dim)).truncated(
            to: width)
    }

    private var label: String {
        switch work {
        case .bytes(let file): file
        case .items(let noun): "\(Wording.number(done)) of \(Wording.number(total)) \(noun)"
        }
    }

    private func amount(_ count: Int) -> String {
        if case .bytes = work { Wording.size(count) } else { Wording.number(count) }
    }
}
