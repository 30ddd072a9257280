/// Who may get on or off at one stop of a trip. Schedules, added trips and journeys all follow this rule.
package enum BoardingRule {
    /// The `pickup_type` or `drop_off_type` that forbids it. The others allow it, some only by arrangement.
    private static let notAvailable: Int = 1

    /// Nobody boards at a trip's last stop. `position` counts from 0.
    package static func canBoard(at position: Int, of stopCount: Int, pickupType: Int? = nil) -> Bool {
        position < stopCount - 1 && pickupType != notAvailable
    }

    /// Nobody gets off at a trip's first stop.
    package static func canAlight(at position: Int, dropOffType: Int? = nil) -> Bool {
        position > 0 && dropOffType != notAvailable
    }
}
