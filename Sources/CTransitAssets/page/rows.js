// The fields that the page reads from the API's rows. Only editors and type checkers load this file.

/**
 * @typedef {object} Stop
 * @property {string} feed
 * @property {string} stop_id
 * @property {string | null} stop_name
 * @property {string | null} [stop_desc]
 * @property {number} stop_lat
 * @property {number} stop_lon
 * @property {number} [distance_m]
 */

/** @typedef {Stop & {name: string}} SavedStop */

/** @typedef {{name: string, kind: string, context: string | null, lat: number, lon: number}} MapPlace */

/** @typedef {{feed: string, timezone: string, agencies: string[], expired: boolean, rows: Record<string, number>}} Feed */

/** @typedef {{feed: string, route_id: string, route_name: string, route_color: string | null, mode: string}} Route */

/**
 * @typedef {object} Run
 * @property {string} trip_id
 * @property {string | null} trip_short_name
 * @property {string} service_date
 * @property {string | null} destination
 * @property {string} timing
 * @property {string} [status]
 * @property {number | null} pickup_type
 * @property {number | null} drop_off_type
 */

/**
 * @typedef {object} Times
 * @property {string} departs_at In a trip, null where the feed gives no time.
 * @property {string} arrives_at
 * @property {string} departure_time
 * @property {string | null} [expected_at]
 * @property {number | null} [delay_seconds]
 * @property {string | null} platform_code
 * @property {string | null} track
 */

/** @typedef {{fare_amount?: number | null, fare_currency?: string | null}} Fare */

/** @typedef {Stop & Route & Run & Times & Fare & {to_arrives_at?: string, to_expected_at?: string | null}} Departure */

/** @typedef {Stop & Route & Run & Times & {start_time: string | null, parent_station: string | null}} TripStop */

/**
 * @typedef {object} Way
 * @property {string | null} from_feed
 * @property {string | null} from_stop_id
 * @property {string | null} from_stop_name
 * @property {string | null} from_place_name
 * @property {string | null} from_platform_code
 * @property {string | null} from_track
 * @property {number | null} from_lat
 * @property {number | null} from_lon
 * @property {string | null} to_feed
 * @property {string | null} to_stop_id
 * @property {string | null} to_stop_name
 * @property {string | null} to_place_name
 * @property {string | null} to_platform_code
 * @property {number | null} to_lat
 * @property {number | null} to_lon
 * @property {string} departs_at
 * @property {string} arrives_at
 * @property {number} duration_seconds
 * @property {number | null} distance_m
 * @property {string | null} exit_name
 * @property {string | null} entrance_name
 * @property {boolean | null} stays_seated
 * @property {number | null} departure_delay_seconds
 * @property {number | null} arrival_delay_seconds
 * @property {number} stop_count
 * @property {{stop_id: string, stop_name: string | null, arrives_at: string}[] | null} stops
 */

/** @typedef {Way & Route & Run} Leg A walk has null for the fields of a route and a run. */

/** @typedef {{name: string | null, id: string, price: number, currency: string}} Ticket */

/**
 * @typedef {object} Travel
 * @property {string} departs_at
 * @property {string} arrives_at
 * @property {number} duration_seconds
 * @property {number} transfers
 * @property {Leg[]} legs
 * @property {Ticket[] | null} tickets
 * @property {string | null} fare_rider
 * @property {string | null} fare_medium
 */

/** @typedef {Travel & Fare & {lines: number[][][]}} Journey With its GeoJSON's line for each leg. */

/**
 * @typedef {object} Alert
 * @property {string | null} header_text
 * @property {string | null} description_text
 * @property {string | null} effect
 * @property {string | null} url
 * @property {string | null} language
 * @property {string} alert_id
 */

export {};
