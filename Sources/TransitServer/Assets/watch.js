// Keeps a view current: asks the server again and again, and redraws in between so that countdowns run on.
import { Failure } from "./api.js";
import { now } from "./time.js";

/**
 * @template Value
 * @typedef {object} Watched
 * @property {Value} [value] The last good answer. It outlives a failure.
 * @property {number} [answeredAt] Its Unix time.
 * @property {Failure} [failure] Why the last question failed.
 */

const secondsBetweenQuestions = 15;
const secondsBetweenDrawings = 5;

/**
 * Nothing is asked while the page is hidden, so the server then leaves the agency alone too.
 * @template Value
 * @param {AbortSignal} signal Ends the watch.
 * @param {(signal: AbortSignal) => Promise<Value>} load
 * @param {(state: Watched<Value>) => void} draw
 * @returns {() => void} Asks at once, for when the question has changed.
 */
export function watch(signal, load, draw) {
    /** @type {Watched<Value>} */
    let state = {};
    /** @type {AbortController | undefined} */
    let asking;
    let askedAt = 0;

    async function refresh() {
        asking?.abort();
        const question = new AbortController();
        asking = question;
        askedAt = Date.now();
        const outcome = await load(question.signal).then(
            value => ({ value, answeredAt: now() }),
            failure => ({ ...state, failure }),
        );
        if (question.signal.aborted) return;
        asking = undefined;
        if ("failure" in outcome && !(outcome.failure instanceof Failure)) throw outcome.failure;
        state = outcome;
        draw(state);
    }

    function tick() {
        if (document.hidden) return;
        draw(state);
        const isDue = Math.abs(Date.now() - askedAt) > (secondsBetweenQuestions - 1) * 1000;
        if (!asking && (isDue || state.failure?.isPassing)) refresh();
    }

    const timer = setInterval(tick, secondsBetweenDrawings * 1000);
    document.addEventListener("visibilitychange", tick, { signal });
    signal.addEventListener("abort", () => {
        clearInterval(timer);
        asking?.abort();
    });
    draw(state);
    refresh();
    return refresh;
}
