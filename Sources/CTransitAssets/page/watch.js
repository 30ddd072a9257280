// Keeps a view current: asks the server again and again, and redraws in between so that countdowns run on.
import { Failure } from "./api.js";
import { mapPlace, stopPlace, withRoutes } from "./places.js";
import { now } from "./time.js";

/**
 * @template Value
 * @typedef {object} Watched
 * @property {Value} [value] The last good answer. It outlives a failure that may pass.
 * @property {number} [answeredAt] Its Unix time.
 * @property {Failure} [failure] Why the last question failed.
 * @property {import("./places.js").Place[]} [choices] What a name in the question could mean.
 */

const secondsBetweenQuestions = 15;
const secondsBetweenDrawings = 5;
const mostChoices = 12;

/**
 * Nothing is asked while the page is hidden, so the server then leaves the agency alone too.
 * @template Value
 * @param {AbortSignal} signal Ends the watch.
 * @param {(signal: AbortSignal) => Promise<Value>} load
 * @param {(state: Watched<Value>) => void} draw
 * @returns {{refresh: () => void, redraw: () => void}} `refresh` asks at once, for when the question has changed.
 */
export function watch(signal, load, draw) {
    /** @type {Watched<Value>} */
    let state = {};
    /** @type {AbortController | undefined} */
    let asking;
    let askedAt = 0;

    /** @param {unknown} error */
    async function afterFailure(error) {
        if (!(error instanceof Failure)) console.error(error);
        const failure = error instanceof Failure ? error : new Failure("the answer cannot be read", true);
        if (failure.isPassing) return { ...state, failure };
        const choices = [...failure.candidates.map(stopPlace), ...failure.places.map(mapPlace)].slice(0, mostChoices);
        return { failure, choices: await Promise.all(choices.map(withRoutes)) };
    }

    async function refresh() {
        asking?.abort();
        const question = new AbortController();
        asking = question;
        askedAt = Date.now();
        const outcome = await load(question.signal).then(value => ({ value, answeredAt: now() }), afterFailure);
        if (question.signal.aborted) return;
        asking = undefined;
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
    return { refresh, redraw: () => draw(state) };
}
