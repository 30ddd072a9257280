/// What the far end of a stream can show.
package struct Terminal {
    package enum Colors {
        case none
        case palette
        case full
    }

    package let isInteractive: Bool
    package let colors: Colors
    /// In cells. Nil means that lines may be of any length.
    package let width: Int?
    package let height: Int?

    package init(isInteractive: Bool, colors: Colors, width: Int?, height: Int?) {
        self.isInteractive = isInteractive
        self.colors = colors
        self.width = width
        self.height = height
    }
}
