// Saved stops: those of `transit save`, and those that a rider has starred in this browser. The API writes nothing.
import { address, query } from "./address.js";
import { askOnce } from "./api.js";

/** @import { Place } from "./places.js" */
/** @typedef {{name: string, options: string}} Star A board's name, and the options of its address. */

const storageKey = "transit-stars";

/** @returns {Star[]} */
export function stars() {
    try {
        return JSON.parse(localStorage.getItem(storageKey) ?? "[]");
    } catch {
        // A browser may be set to refuse all storage.
        return [];
    }
}

/** @param {URLSearchParams} options */
const subject = options => query({ stop: options.getAll("stop"), near: options.get("near") });

/**
 * @param {Star} star
 * @param {URLSearchParams} options
 */
const isOfBoard = (star, options) => subject(new URLSearchParams(star.options)) === subject(options);

/** @param {URLSearchParams} options Of a board. */
export const isStarred = options => stars().some(star => isOfBoard(star, options));

/**
 * A star keeps the board's routes and walking time, and its place in the list.
 * @param {URLSearchParams} options
 * @param {string | null} name Null takes the star away.
 */
export function setStar(options, name) {
    const all = stars();
    const index = all.findIndex(star => isOfBoard(star, options));
    all.splice(index < 0 ? all.length : index, 1, ...(name === null ? [] : [{ name, options: String(options) }]));
    localStorage.setItem(storageKey, JSON.stringify(all));
}

/** @returns {Promise<(Place & {stopName: string | null, position?: string})[]>} Those of `transit save`. */
export async function savedPlaces() {
    const { body } = await askOnce("saved", {});
    return body.map((/** @type {import("./rows.js").SavedStop} */ row) => ({
        kind: "star",
        name: `@${row.name}`,
        reference: `@${row.name}`,
        detail: row.stop_name,
        stopName: row.stop_name,
        position: row.stop_id ? undefined : `${row.stop_lat},${row.stop_lon}`,
    }));
}

/** @param {Place} place */
export function boardAddress(place) {
    const where = place.kind === "stop" || place.kind === "star" ? "stop" : "near";
    return address("board", { [where]: place.reference, name: place.kind !== "star" && place.name });
}
