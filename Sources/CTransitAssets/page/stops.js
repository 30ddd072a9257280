// The first view: a search, and the saved stops.

import { address } from "./address.js";
import { heading, html, update } from "./dom.js";
import { finder } from "./finder.js";
import { freshness, nothing, pending } from "./notices.js";
import { loadPreviews, previewList } from "./previews.js";
import { boardAddress, savedPlaces, stars } from "./saved.js";
import { watch } from "./watch.js";

/**
 * @param {URLSearchParams} _options
 * @param {AbortSignal} signal
 */
export function stopsView(_options, signal) {
    const search = finder({
        label: "Find a stop",

        offersOwnPlaces: false,
        onChoice(place) {
            if (!place) return;
            const isStop = place.kind === "stop" || place.kind === "star";
            location.hash = isStop
                ? boardAddress(place)
                : address("nearby", { near: place.reference, name: place.name });
        },
    });
    const results = html("div");
    watch(signal, loadSaved, state => {
        if (!state.value) return update(results, pending(state));
        if (state.value.previews.length > 0) return update(results, freshness(state), previewList(state));
        update(results, nothing("No saved stops yet.", ["Find a stop and press its star to see its departures here"]));
    });
    return [heading("Departures"), search.element, results];
}

/** @param {AbortSignal} signal */
async function loadSaved(signal) {
    const starred = stars().map(star => ({ name: star.name, href: `#board?${star.options}` }));
    const starredStops = stars().map(star => new URLSearchParams(star.options).get("stop"));
    const saved = (await savedPlaces())
        .filter(place => !starredStops.includes(place.reference))
        .map(place => ({ name: place.name, detail: place.detail, href: boardAddress(place) }));
    return loadPreviews([...starred, ...saved], signal);
}
