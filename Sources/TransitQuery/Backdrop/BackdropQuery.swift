import TransitModel

/// Which backdrop to give: that of a box, with as much detail as a picture of some width can show.
public struct BackdropQuery: Sendable, Equatable {
    /// What the picture shows.
    public var box: BoundingBox
    /// In pixels, from 1 to 10,000.
    public var width: Int

    /// Asks for the backdrop of a box.
    public init(in box: BoundingBox, width: Int = 1000) {
        self.box = box
        self.width = width
    }
}
