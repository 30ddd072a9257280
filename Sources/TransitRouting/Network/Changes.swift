/// The ways from one stop onto another vehicle, there or at another stop.
final class Changes {
    /// A change that takes the same time for all vehicles.
    struct Plain {
        let stop: Int
        let walkSeconds: Int
        let seconds: Int
    }

    /// A change whose time depends on the vehicles. The first of its cases that matches holds, and the last matches all.
    struct Ruled {
        let stop: Int
        let walkSeconds: Int
        let cases: [Case]
    }

    struct Case {
        let near: VehicleMatch
        let far: VehicleMatch
        /// Nil where the change cannot be made.
        let seconds: Int?
    }

    let plain: [Plain]
    let ruled: [Ruled]

    init(plain: [Plain], ruled: [Ruled] = []) {
        self.plain = plain
        self.ruled = ruled
    }
}
