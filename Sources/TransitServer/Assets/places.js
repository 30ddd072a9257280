// Stops and places, as a rider picks them and as the API takes them.
import { ask, askOnce, Failure } from "./api.js";
import { savedPlaces, stars } from "./saved.js";

/** @import { MapPlace, Route, Stop } from "./rows.js" */

/**
 * @typedef {object} Place
 * @property {"stop" | "star" | "place" | "here"} kind Also its icon.
 * @property {string} name
 * @property {string} reference What the API takes for it, or `here`.
 * @property {string | null} [detail]
 * @property {Route[]} [routes]
 */

/** In metres. Stops of one name that lie this near are one place, as on the command line. */
const widestPlace = 500;
const mostStops = 6;
const mostPlaces = 4;

/** @type {Place} */
export const here = { kind: "here", name: "My location", reference: "here" };

/** Browsers tell where they are only over HTTPS, or to a server on the same machine. */
export const canLocate = isSecureContext && "geolocation" in navigator;

/**
 * @param {string | null} reference
 * @returns {Promise<string | null>} The same, but a position for `here`.
 */
export async function resolve(reference) {
    if (reference !== here.reference) return reference;
    return new Promise((found, fail) => {
        const refuse = () =>
            fail(new Failure("this browser did not tell where you are; type a stop or a place", false));
        if (!canLocate) return refuse();
        navigator.geolocation.getCurrentPosition(
            ({ coords }) => found(`${coords.latitude.toFixed(5)},${coords.longitude.toFixed(5)}`),
            refuse,
            { enableHighAccuracy: true, maximumAge: 30_000, timeout: 15_000 },
        );
    });
}

/**
 * Good enough within a town.
 * @param {Pick<Stop, "stop_lat" | "stop_lon">} a
 * @param {Pick<Stop, "stop_lat" | "stop_lon">} b
 */
export function metersBetween(a, b) {
    const east = (a.stop_lon - b.stop_lon) * Math.cos((a.stop_lat * Math.PI) / 180);
    return Math.hypot(a.stop_lat - b.stop_lat, east) * 111_195;
}

/**
 * Joins namesakes, such as those on both sides of a street, and keeps their order.
 * @param {Stop[]} stops
 */
export function groupStops(stops) {
    /** @type {Stop[][]} */
    const groups = [];
    for (const stop of stops) {
        // The ids of a group are written with commas between them.
        const joins = (/** @type {Stop} */ other) =>
            other.stop_name === stop.stop_name &&
            metersBetween(other, stop) < widestPlace &&
            !`${other.stop_id}${stop.stop_id}`.includes(",");
        const group = groups.find(([first]) => joins(first));
        if (group) group.push(stop);
        else groups.push([stop]);
    }
    return groups;
}

/**
 * @param {Stop[]} stops Of one place.
 * @returns {Place}
 */
export function stopPlace(stops) {
    const [{ stop_name, stop_id, stop_desc }] = stops;
    const reference = stops.map(stop => `${stop.feed}:${stop.stop_id}`).join();
    return { kind: "stop", name: stop_name ?? stop_id, reference, detail: stop_desc };
}

/**
 * @param {string} stop
 * @returns {Promise<Route[]>} None where they cannot be had, since they only adorn.
 */
export async function routesAt(stop) {
    return (await askOnce("routes", { stop }).catch(() => ({ body: [] }))).body;
}

/**
 * @param {string} words With none, the rider's own places are offered.
 * @param {boolean} onlyStops
 * @param {AbortSignal} signal
 * @returns {Promise<Place[]>}
 */
export async function suggestions(words, onlyStops, signal) {
    const typed = words.toLowerCase();
    const saved = (await savedPlaces()).filter(place => place.name.toLowerCase().startsWith(typed.replace(/^@?/, "@")));
    if (!words) return [...(canLocate && !onlyStops ? [here] : []), ...saved, ...starredPlaces()];
    if (words.startsWith("@")) return saved;
    if (/^-?\d+\.\d+, *-?\d+\.\d+$/.test(words))
        return [{ kind: "place", name: words, reference: words.replaceAll(" ", "") }];
    const [stops, others] = await Promise.all([
        // Words with no letter or digit are refused, and find nothing.
        ask("search", { words, stations: true, limit: 40 }, signal).catch(failure => {
            if (failure.isPassing) throw failure;
            return { body: [] };
        }),
        onlyStops ? [] : mapPlaces(words, signal),
    ]);
    return [...saved, ...groupStops(stops.body).slice(0, mostStops).map(stopPlace), ...others];
}

/** @returns {Place[]} */
function starredPlaces() {
    return stars().flatMap(({ name, options }) => {
        const reference = new URLSearchParams(options).getAll("stop").join();
        return reference && !reference.startsWith("@") ? [{ kind: "stop", name, reference }] : [];
    });
}

/**
 * Addresses and landmarks. There are none until streets have been imported.
 * @param {string} words
 * @param {AbortSignal} signal
 * @returns {Promise<Place[]>}
 */
async function mapPlaces(words, signal) {
    const { body } = await ask("search", { words, places: true, limit: mostPlaces }, signal).catch(() => ({
        body: [],
    }));
    return body.map((/** @type {MapPlace} */ row) => ({
        kind: "place",
        name: row.name,
        reference: `${row.lat},${row.lon}`,
        detail: [row.kind.replaceAll("_", " "), row.context].filter(Boolean).join(", "),
    }));
}
