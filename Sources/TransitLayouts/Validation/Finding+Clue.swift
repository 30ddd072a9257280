import TransitModel
import TransitValidation

extension Finding.Example {
    /// By code. `{a|b}` is the first of those facts that the context has, and `~` rounds a measurement.
    private static let clues: [String: String] = [
        "duplicate_key": "first on line {oldCsvRowNumber}",
        "foreign_key_violation": "not in {parentFilename}",
        "number_out_of_range": "must be a {fieldType}",
        "start_and_end_range_out_of_order": "{startFieldName} is {startValue}",
        "start_and_end_range_equal": "as is {startFieldName}",
        "duplicated_column": "columns {firstIndex} and {secondIndex}",
        "empty_column_name": "column {index}",
        "malformed_json": "{message}",
        "invalid_geometry": "{message}",
        "missing_required_element": "feature {featureId|featureIndex}",
        "unsupported_feature_type": "feature {featureId|featureIndex}",
        "unsupported_geometry_type": "feature {featureId|featureIndex}",
        "duplicate_geo_json_key": "features {firstIndex} and {secondIndex}",
        "inconsistent_agency_timezone": "the first agency has {expected}",
        "inconsistent_agency_lang": "the first agency has {expected}",
        "feed_info_lang_and_agency_lang_mismatch": "feed_lang is {feedLang}",
        "same_route_and_agency_url": "as agency {agencyName}",
        "same_stop_and_agency_url": "as agency {agencyName}",
        "same_stop_and_route_url": "as route {routeId}",
        "duplicate_route_name": "as route {routeId1} on line {csvRowNumber1}",
        "route_long_name_contains_short_name": "route_short_name is {routeShortName}",
        "same_name_and_description_for_route": "as {specifiedField}",
        "route_color_contrast": "on {routeColor}",
        "service_window_outside_feed_period": "service runs from {serviceWindowStartDate} to {serviceWindowEndDate}",
        "feed_valid_beyond_total_service_window":
            "service runs from {serviceWindowStartDate} to {serviceWindowEndDate}",
        "big_gap_in_service": "none between {gapStartDate} and {gapEndDate}",
        "service_extends_far_in_the_future": "runs until {serviceWindowEndDate}",
        "fare_product_with_multiple_default_rider_categories":
            "product {fareProductId} has {riderCategoryId1} on line {csvRowNumber1}",
        "duplicate_fare_media": "as {fareMediaId1} on line {csvRowNumber1}",
        "invalid_currency_amount": "in {currencyCode}",
        "timeframe_overlap": "line {prevCsvRowNumber} ends at {prevEndTime}",
        "overlapping_frequency": "line {prevCsvRowNumber} ends at {prevEndTime}",
        "translation_foreign_key_violation": "not in {tableName}",
        "invalid_pickup_drop_off_window": "starts at {startPickupDropOffWindow}",
        "overlapping_zone_and_pickup_drop_off_window":
            "zone {locationId1} is served from {startPickupDropOffWindow1} to {endPickupDropOffWindow1}",
        "invalid_prior_notice_duration_min": "the most is {priorNoticeDurationMax}",
        "prior_notice_last_day_after_start_day": "the start day is {priorNoticeStartDay}",
        "decreasing_shape_distance": "shape {shapeId} has {shapeDistTraveled} on line {csvRowNumber}",
        "equal_shape_distance_same_coordinates": "shape {shapeId} has the same on line {prevCsvRowNumber}",
        "equal_shape_distance_diff_coordinates":
            "shape {shapeId} has the same on line {prevCsvRowNumber}, {~actualDistanceBetweenShapePoints} m away",
        "equal_shape_distance_diff_coordinates_distance_below_threshold":
            "shape {shapeId} has the same on line {prevCsvRowNumber}, {~actualDistanceBetweenShapePoints} m away",
        "stop_too_far_from_shape": "{~geoDistanceToShape} m from shape {shapeId}",
        "stop_too_far_from_shape_using_user_distance": "{~geoDistanceToShape} m from shape {shapeId}",
        "stops_match_shape_out_of_order": "shape {shapeId} passes it before stop {stopId2}",
        "stop_has_too_many_matches_for_shape": "shape {shapeId} passes it {matchCount} times",
        "trip_distance_exceeds_shape_distance":
            "shape {shapeId} ends at {maxShapeDistanceTraveled}, {~geoDistanceToShape} m from the stop",
        "trip_distance_exceeds_shape_distance_below_threshold":
            "shape {shapeId} ends at {maxShapeDistanceTraveled}, {~geoDistanceToShape} m from the stop",
        "location_with_unexpected_stop_time": "on line {stopTimeCsvRowNumber} of stop_times.txt",
        "wrong_parent_location_type": "its location_type is {parentLocationType}, not {expectedLocationType}",
        "pathway_unreachable_location": "way in: {hasEntrance}, way out: {hasExit}",
        "transfer_distance_too_large": "{~distanceKm} km from stop {fromStopId}",
        "transfer_distance_above_2_km": "{~distanceKm} km from stop {fromStopId}",
        "transfer_with_invalid_stop_location_type": "its location_type is {locationTypeValue}",
        "transfer_with_invalid_trip_and_route": "whose route is {expectedRouteId}",
        "inconsistent_route_type_for_in_seat_transfer": "{toRouteType}, but route {fromRouteId} is {fromRouteType}",
        "inconsistent_route_type_for_block_id": "routes {routeIds} are {routeTypes}",
        "block_trips_with_overlapping_stop_times": "trips {tripIdA} and {tripIdB} on {intersection}",
        "trip_headsign_matches_intermediate_stop": "stop {stopId1} is not the last",
        "stop_time_with_arrival_before_previous_departure_time": "line {prevCsvRowNumber} departs at {departureTime}",
        "decreasing_or_equal_stop_time_distance": "line {prevCsvRowNumber} has {prevShapeDistTraveled}",
        "fast_travel_between_consecutive_stops": "{~speedKph} km/h from {stopName1|stopId1} to {stopName2|stopId2}",
        "fast_travel_between_far_stops": "{~speedKph} km/h from {stopName1|stopId1} to {stopName2|stopId2}",
    ]

    /// What one needs to mend the fault, where the place does not say it: the trip, and what the value is at odds with.
    func clue(for code: String) -> String? {
        let templates: [String?] = [field == "trip_id" ? nil : "trip {tripId}", Self.clues[code]]
        let parts = templates.compactMap { $0.flatMap(filling) }
        return parts.isEmpty ? nil : parts.joined(separator: ", ")
    }

    /// Nil where the context lacks a fact.
    private func filling(_ template: String) -> String? {
        let pieces = template.split(omittingEmptySubsequences: false) { $0 == "{" || $0 == "}" }
        let texts: [String?] = pieces.enumerated().map { $0.isMultiple(of: 2) ? String($1) : text(for: $1) }
        return texts.contains(nil) ? nil : texts.compactMap { $0 }.joined()
    }

    private func text(for placeholder: Substring) -> String? {
        let names = placeholder.split { $0 == "|" || $0 == "~" }
        let values = names.compactMap { name in context.first { $0.name == name && $0.value != .text("") }?.value }
        guard placeholder.first == "~", case .real(let number)? = values.first, (0..<1e15).contains(number) else {
            return values.first.flatMap { Datum($0).cellText }
        }
        return number < 10 ? Wording.decimal(number) : Wording.number(Int(number.rounded()))
    }
}
