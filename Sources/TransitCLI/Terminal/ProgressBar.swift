/// One frame of a progress bar: how far, how fast and how long still.
struct ProgressBar {
    let file: String
    let bytes: Int
    /// Zero where it is not known.
    let total: Int
    let seconds: Double

    func line(width: Int) -> Line {
        // The first moments say little about the rate.
        let rate = seconds >= 0.2 && bytes > 0 ? Double(bytes) / seconds : nil
        var figures = rate.map { ["\(Wording.size(Int(min($0, 1e15))))/s"] } ?? []
        guard total > 0 else {
            return Line(([Wording.size(bytes)] + figures + [file]).joined(separator: "  ")).truncated(to: width)
        }
        let fraction = min(1, max(0, Double(bytes) / Double(total)))
        if let rate, bytes < total {
            figures.append("\(Wording.duration(Int(min(Double(total - bytes) / rate, 1e9).rounded(.up)))) left")
        }
        let cells = min(30, max(5, width - 50))
        let filled = Int(fraction * Double(cells))
        let bar =
            Line(String(repeating: "█", count: filled)) + Line(String(repeating: "░", count: cells - filled), .dim)
        let percent = Line("\(Int(fraction * 100))%").padded(to: 5, .right)
        return (bar + percent + Line(figures.map { "  \($0)" }.joined()) + Line("  \(file)", .dim)).truncated(to: width)
    }
}
