// A list of stops, each with its next few departures.
import { departureList, loadBoard } from "./departures.js";
import { classes, html } from "./dom.js";
import { isStale, sentence } from "./notices.js";

/** @import { Failure } from "./api.js" */
/** @import { Watched } from "./watch.js" */
/** @typedef {{name: string, href: string, detail?: string | null}} Entry `href` is the address of its board. */
/** @typedef {Awaited<ReturnType<typeof loadPreviews>>} Previews */

const rowsShown = 3;

/** @param {Entry} entry */
const optionsOf = entry => new URLSearchParams(entry.href.slice(entry.href.indexOf("?")));

/**
 * A stop that has left the feed does not take the others with it.
 * @param {Entry[]} entries
 * @param {AbortSignal} signal
 */
export async function loadPreviews(entries, signal) {
    const previews = await Promise.all(
        entries.map(async entry => {
            try {
                return { entry, board: await loadBoard(optionsOf(entry), 2 * rowsShown, signal) };
            } catch (error) {
                const failure = /** @type {Failure} */ (error);
                if (failure.isPassing !== false) throw failure;
                return { entry, failure };
            }
        }),
    );
    const states = previews.map(preview => preview.board?.live);
    return { previews, hints: [], live: ["old", "partial", "none", "live"].find(state => states.includes(state)) };
}

/** @param {Watched<Previews>} state */
export function previewList(state) {
    const cards = state.value?.previews.map(({ entry, board, failure }) => {
        const rows = board && departureList(board, optionsOf(entry), rowsShown);
        const name = html("bdi", {}, entry.name);
        return html(
            "section",
            { class: "card", "data-key": entry.href },
            html(
                "h2",
                {},
                html("a", { href: entry.href }, name, " ", html("span", { class: "details" }, entry.detail)),
            ),
            rows || html("p", { class: "quiet" }, failure ? sentence(failure.message) : "Nothing leaves soon."),
        );
    });
    return html("div", { class: classes("previews", isStale(state) && "stale") }, cards);
}
