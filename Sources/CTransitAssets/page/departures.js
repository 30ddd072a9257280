// A board's rows, as the board, its full-screen form and the lists of stops all ask for them and show them.
import { address, pick } from "./address.js";
import { ask } from "./api.js";
import { classes, dotted, html, unseen } from "./dom.js";
import { badge, bookingText, platformText, priceText, statusLabel, willNotCome } from "./labels.js";
import { metersBetween, resolve } from "./places.js";
import { savedPlaces } from "./saved.js";
import { clockText, dayText, now, unixTime } from "./time.js";

/** @import { Departure } from "./rows.js" */
/** @typedef {Awaited<ReturnType<typeof loadBoard>>} Board */

/** Further off than this, the time on the clock says more than a countdown. */
const longestCountdown = 3600;
/** A vehicle calls at about this many stops of an area. */
const callsInArea = 5;

/** @param {URLSearchParams} options */
export const walkMinutes = options => Math.min(120, Math.max(0, Math.round(Number(options.get("walk"))) || 0));

/** @param {Departure} row */
export const leavesAt = row => row.expected_at ?? row.departs_at;

/**
 * @param {URLSearchParams} options Of a board's address.
 * @param {number} count
 * @param {AbortSignal} signal
 */
export async function loadBoard(options, count, signal) {
    const stops = options.getAll("stop");
    const saved = stops.length === 1 && stops[0].startsWith("@") ? await savedPlaces() : [];
    const savedPlace = saved.find(place => place.reference === stops[0]);
    const near = await resolve(options.get("near"));
    const center = near ?? savedPlace?.position;
    const walk = walkMinutes(options);
    const limit = center ? count * callsInArea : count;
    const passedOn = pick(options, ["stop", "radius", "route", "direction", "mode", "to", "feed", "language"]);
    const answer = await ask("departures", { ...passedOn, near, at: walk > 0 && `+${walk}m`, limit }, signal);
    /** @type {Departure[]} */
    const rows = answer.body;
    const names = [...new Set(rows.map(row => row.stop_name))];
    const stopName = savedPlace?.stopName ?? (!center && names.length === 1 ? names[0] : null);
    return {
        ...answer,
        title: options.get("name") ?? stopName ?? plainTitle(options),
        rows: center ? eachVehicleOnce(rows, center) : rows,
        hasMore: rows.length === limit,
    };
}

/** @param {URLSearchParams} options What to call a board before its rows have come. */
export function plainTitle(options) {
    return options.get("name") ?? (options.getAll("stop").join(", ") || `Near ${options.get("near") ?? "here"}`);
}

/**
 * Keeps each trip at the nearest of its stops.
 * @param {Departure[]} rows
 * @param {string} center
 */
function eachVehicleOnce(rows, center) {
    const [latitude, longitude] = center.split(",").map(Number);
    /** @param {Departure} row */
    const trip = row => `${row.feed}:${row.trip_id}`;
    /** @param {Departure} row */
    const distance = row => metersBetween(row, { stop_lat: latitude, stop_lon: longitude }) || 0;
    // The last one set wins: the nearest, unless the vehicle passes that by.
    const ranked = [...rows].sort((a, b) => +willNotCome(b) - +willNotCome(a) || distance(b) - distance(a));
    const nearest = new Map(ranked.map(row => [trip(row), row.stop_id]));
    return rows.filter(row => nearest.get(trip(row)) === row.stop_id);
}

/**
 * The rows that can still be caught. They drop off by themselves, even while the server is gone.
 * @param {Board} board
 * @param {URLSearchParams} options
 * @param {number} count
 */
export function departureList(board, options, count) {
    const walk = walkMinutes(options);
    const atStop = now() + walk * 60;
    const rows = board.rows.filter(row => unixTime(leavesAt(row)) >= atStop).slice(0, count);
    const items = rows.map(row => {
        const key = [row.feed, row.trip_id, row.stop_id, row.service_date, row.departure_time].join();
        const href = address("trip", {
            id: row.trip_id,
            feed: row.feed,
            date: row.service_date,
            stop: row.stop_id,
            leaves: unixTime(row.departs_at),
        });
        const notes = details(row, board.title);

        return html(
            "li",
            { "data-key": key },
            html(
                "a",
                { href, class: classes("departure", willNotCome(row) && "dropped") },
                badge(row),
                html("bdi", { class: classes("destination", notes.length === 0 && "alone") }, row.destination),
                when(row, unixTime(leavesAt(row)) - atStop, walk > 0),
                html("span", { class: "details" }, notes),
            ),
        );
    });
    // The badges are as wide as the longest needs, so that the destinations line up.
    const letters = Math.max(...rows.map(row => row.route_name.length));
    const look = { class: "departures", "--badge-width": `${Math.min(5.5, Math.max(2.4, 1.1 + 0.7 * letters))}em` };
    return rows.length > 0 && html("ol", { ...look, "aria-label": "Departures" }, items);
}

/**
 * @param {Departure} row
 * @param {number} wait Seconds until it leaves, or until the rider must.
 * @param {boolean} walks
 */
function when(row, wait, walks) {
    const isEstimate = !row.expected_at && row.timing !== "scheduled";
    const clock = `${isEstimate ? "~" : ""}${clockText(leavesAt(row))}`;
    const minutes = Math.floor(wait / 60);
    const countdown = [
        walks && html("small", {}, minutes > 0 ? "go in " : "go "),
        minutes > 0 ? [!walks && unseen("in "), minutes, html("small", {}, " min")] : "now",
    ];
    const counts = wait < longestCountdown && !willNotCome(row);
    const below = counts ? clock : dayText(leavesAt(row));
    return [
        html("span", { class: classes("wait", !counts && "later", !below && "alone") }, counts ? countdown : clock),
        html("span", { class: "clock" }, below),
    ];
}

/**
 * @param {Departure} row
 * @param {string} title Of the board, which need not be said again.
 */
function details(row, title) {
    const name = row.stop_name ?? "";
    const bay = name.startsWith(`${title} `) ? name.slice(title.length).replace(/^[ \-–,/:]+/, "") : name;
    const arrival = row.to_expected_at ?? row.to_arrives_at;
    const number = row.trip_short_name;
    return dotted(
        statusLabel(row.status, row.delay_seconds),
        bookingText(row.pickup_type),
        arrival && !willNotCome(row) && `Arrives ${clockText(arrival)}`,
        priceText(row.fare_amount, row.fare_currency),
        name !== title && !(bay !== name && row.platform_code) && bay,
        platformText(row.track, row.platform_code),
        row.mode === "rail" && number && number !== row.route_name && number !== row.destination && `Train ${number}`,
    );
}
