import TransitModel
import TransitQuery
import TransitStore

/// Tells which points are within a walk of some stops: the walk by which a matrix would set out from them.
package struct StopCatchment {
    private let options: JourneyOptions
    private let schedule: Schedule

    package init(_ options: JourneyOptions, in schedule: Schedule) {
        self.options = options
        self.schedule = schedule
    }

    /// By point.
    package func holds(_ places: MatrixPlaces, around stops: Set<StopKey>) throws -> [Bool] {
        try Router.using(options, in: schedule) { router in
            try router.refuseSwapped(places, called: "points")
            var offStreets = 0
            let isNear: [Bool] = try (places.points ?? []).map { point in
                let location = Location.point(point.coordinate)
                let walks = try JourneyEnd([location], going: .forward, footpaths: router.footpaths).walks
                guard walks.contains(where: { stops.contains(router.stops[$0.stop].key) }) else { return false }
                if let streets = router.footpaths.streets, try streets.join(location) == nil { offStreets += 1 }
                return true
            }
            if router.footpaths.streets == nil, !options.walksStraight {
                schedule.settings.onNote(
                    "Walks are straight lines, which cover more than streets do. Add those with: \(action: .importStreets)"
                )
            } else if offStreets > 0 {
                schedule.settings.onNote(
                    "Walks are straight lines from \(Wording.count(offStreets, "covered point")) off the streets.")
            }
            return isNear
        }
    }
}
