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
 * @property {string} [credit] What its licence asks to be shown beside it.
 */

/** In metres. Namesakes that lie further apart are not joined, since a board could not say which one a row is for. */
const widestPlace = 160;
const mostStops = 6;
const mostPlaces = 4;

/** @type {Place} */
export const here = { kind: "here", name: "My location", reference: "here" };

/** Browsers tell where they are only over HTTPS, or to a server on the same machine. */
export const canLocate = isSecureContext && "geolocation" in navigator;

/** A rider who has waved the browser's question away is not asked again until the next view. */
let isRefused = false;
addEventListener("hashchange", () => {
    isRefused = false;
});

/**
 * @param {string | null} reference
 * @returns {Promise<string | null>} The same, but a position for `here`.
 */
export async function resolve(reference) {
    if (reference !== here.reference) return reference;
    const refusal = new Failure("this browser does not share your location; type a stop or a place", false);
    if (isRefused || !canLocate) throw refusal;
    return new Promise((found, fail) => {
        navigator.geolocation.getCurrentPosition(
            ({ coords }) => found(`${coords.latitude.toFixed(5)},${coords.longitude.toFixed(5)}`),
            error => {
                isRefused = error.code === error.PERMISSION_DENIED;
                fail(isRefused ? refusal : new Failure("your location cannot be found", true));
            },
            { enableHighAccuracy: true, maximumAge: 30_000, timeout: 15_000 },
        );
    });
}

/** @param {string} text */
export const isPosition = text => /^-?[\d.]+, *-?[\d.]+$/.test(text) && text.includes(".");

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

/** @param {Place} place Its routes tell it from its namesakes. */
export async function withRoutes(place) {
    return place.kind === "stop" ? { ...place, routes: await routesAt(place.reference) } : place;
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
    if (isPosition(words)) return [{ kind: "place", name: words, reference: words.replaceAll(" ", "") }];
    const [stops, others] = await Promise.all([
        // Words with no letter or digit are refused, and find nothing.
        ask("search", { words, stations: true, limit: 40 }, signal).catch(failure => {
            if (failure.isPassing) throw failure;
            return { body: [] };
        }),
        onlyStops ? [] : mapPlaces(words, signal),
    ]);
    const found = await Promise.all(groupStops(stops.body).slice(0, mostStops).map(stopPlace).map(withRoutes));
    // The two searches rank apart. A stop wins a tie.
    return [
        ...saved,
        ...(fit(others[0], words) > fit(found[0], words) ? [...others, ...found] : [...found, ...others]),
    ];
}

/**
 * How many of the typed words begin a word of the name.
 * @param {Place | undefined} place
 * @param {string} typed
 */
function fit(place, typed) {
    const [own, wanted] = [place?.name ?? "", typed].map(
        text =>
            text
                .toLowerCase()
                .normalize("NFD")
                .replace(/\p{M}/gu, "")
                .match(/[\p{L}\p{N}]+/gu) ?? [],
    );
    return wanted.filter(word => own.some(other => other.startsWith(word))).length;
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
    return body.map(mapPlace);
}

/**
 * @param {MapPlace} row
 * @returns {Place}
 */
export function mapPlace(row) {
    return {
        kind: "place",
        name: row.name,
        reference: `${row.lat},${row.lon}`,
        credit: "Places © OpenStreetMap contributors",
        detail: [row.kind.replaceAll("_", " "), row.context].filter(Boolean).join(", "),
    };
}
