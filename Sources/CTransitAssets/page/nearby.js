// The stops around the rider, or around a stop or a place that is typed.
import { address } from "./address.js";
import { ask } from "./api.js";
import { heading, html, icon, setTitle, update } from "./dom.js";
import { finder } from "./finder.js";
import { distanceText } from "./labels.js";
import { freshness, nothing, pending } from "./notices.js";
import { canLocate, groupStops, here, isPosition, resolve, stopPlace } from "./places.js";
import { loadPreviews, previewList } from "./previews.js";
import { boardAddress } from "./saved.js";
import { watch } from "./watch.js";

/** @import { Place } from "./places.js" */

/** In metres: as far as the planner ever walks. */
const radius = 3000;
/** In metres: what an area's board takes in, unless the nearest stop is far. */
const boardRadius = 500;
const mostStops = 8;

/** @param {Place} place */
const addressNear = place => address("nearby", { near: place.reference, name: place !== here && place.name });

/**
 * @param {URLSearchParams} options
 * @param {AbortSignal} signal
 */
export function nearbyView(options, signal) {
    const near = options.get("near");
    const name = options.get("name") ?? (near === here.reference ? here.name : near);
    const title = heading("Nearby");
    const search = finder({
        label: "Stops around",

        text: name,
        onChoice(place) {
            if (place) location.hash = addressNear(place);
        },
    });
    if (!near) return [title, search.element, invitation()];
    setTitle(`Near ${name}`);
    const results = html("div");
    watch(
        signal,
        signal => loadNearby(near, signal),
        state => {
            if (!state.value) return update(results, pending(state));
            if (state.value.previews.length === 0)
                return update(results, nothing(`No stop within ${distanceText(radius)}.`));
            const href = address("board", { ...state.value.area, name: `Near ${name}` });
            const link = html("p", { class: "links" }, html("a", { class: "button", href }, "All on one board"));
            update(results, freshness(state), previewList(state), link);
        },
    );
    return [title, search.element, results];
}

function invitation() {
    if (canLocate) return html("a", { class: "button main", href: addressNear(here) }, icon("here"), "Use my location");
    return nothing("Type where you are.", ["Browsers share a location only with an https address"]);
}

/**
 * @param {string} near
 * @param {AbortSignal} signal
 */
async function loadNearby(near, signal) {
    const center = (await resolve(near)) ?? near;
    const [lat, lon] = isPosition(center) ? center.split(",") : [center];
    const { body } = await ask("stops-near", { lat, lon, radius, stations: true, limit: 5 * mostStops }, signal);
    const entries = groupStops(body)
        .slice(0, mostStops)
        .map(stops => {
            const place = stopPlace(stops);
            return { name: place.name, href: boardAddress(place), detail: distanceText(stops[0].distance_m ?? 0) };
        });
    // A board takes only a position. Where that is not known, the nearest stop stands in.
    const [nearest] = body;
    const area = {
        near: lon || !nearest ? near : `${nearest.stop_lat},${nearest.stop_lon}`,
        radius: lon && Math.max(boardRadius, Math.ceil(nearest?.distance_m ?? 0) + boardRadius / 2),
    };
    return { ...(await loadPreviews(entries, signal)), area };
}
