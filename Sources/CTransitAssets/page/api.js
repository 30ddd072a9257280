// Asks the server. Its URLs are relative, so that they keep any token in the page's own.
import { query } from "./address.js";
import { setClock } from "./time.js";

/** @import { Options } from "./address.js" */
/** @import { Feed, MapPlace, Stop } from "./rows.js" */

/**
 * @typedef {object} Remarks What a command would say on standard error.
 * @property {string[]} hints Such as why there are no rows.
 * @property {string} [live] `live`, `old`, `partial` or `none`. Absent where the timetable is all that there is.
 */

/** A little longer than the server gives a question. */
const longestWait = 35_000;
const memoryLifetime = 5 * 60_000;

export class Failure extends Error {
    /**
     * @param {string} message
     * @param {boolean} isPassing Whether the same question may be answered later.
     * @param {{candidates?: Stop[][], places?: MapPlace[]}} offer The stops and the places that a name could mean.
     */
    constructor(message, isPassing, { candidates = [], places = [] } = {}) {
        super(message);
        this.isPassing = isPassing;
        this.candidates = candidates;
        this.places = places;
    }
}

/**
 * @param {string} command
 * @param {Options} options
 * @param {AbortSignal} [signal]
 * @returns {Promise<Remarks & {body: any, alertIDs: string[]}>}
 */
export async function ask(command, options, signal) {
    const request = new AbortController();
    const stop = () => request.abort();
    const timer = setTimeout(stop, longestWait);
    signal?.addEventListener("abort", stop);
    try {
        if (signal?.aborted) stop();
        const response = await fetch(`api/${command}?${query(options)}`, { signal: request.signal });
        const body = await response.json();
        const { status, headers } = response;
        if (status === 403) throw new Failure("this address no longer opens the server; ask for its new one", false);
        if (!response.ok) throw new Failure(forRiders(body.message) || body.message, status >= 500, body);
        setClock(Date.parse(headers.get("Date") ?? "") / 1000);
        /** @type {{kind: string, message: string}[]} */
        const notes = JSON.parse(headers.get("Transit-Notes") ?? "[]");
        const hints = notes.flatMap(note => note.message.match(/^hint: (.*)/s)?.slice(1) ?? []);
        const live = JSON.parse(headers.get("Transit-Live") ?? "{}");
        return { body, hints: hints.map(forRiders).filter(Boolean), live: live.status, alertIDs: live.alert_ids ?? [] };
    } catch (error) {
        throw error instanceof Failure ? error : new Failure("the server cannot be reached", true);
    } finally {
        clearTimeout(timer);
        signal?.removeEventListener("abort", stop);
    }
}

/** @param {string} message Less the clauses that tell what to type on a command line. */
function forRiders(message) {
    return message
        .split("; ")
        .filter(clause => !/(^|\s)--[a-z]|(^|`)transit /.test(clause))
        .join("; ");
}

/** @type {Map<string, ReturnType<typeof ask>>} */
const memory = new Map();

/**
 * For what seldom changes: the answer is kept for some minutes.
 * @param {string} command
 * @param {Options} options
 * @param {string} [edition] Asks again when it changes.
 */
export function askOnce(command, options, edition = "") {
    const key = `${command}?${query(options)}#${edition}`;
    const known = memory.get(key);
    if (known) return known;
    const answer = ask(command, options);
    const forget = () => memory.delete(key);
    memory.set(key, answer);
    answer.then(() => setTimeout(forget, memoryLifetime), forget);
    return answer;
}

/** @returns {Promise<Feed[]>} */
export const feeds = async () => (await askOnce("feeds", {})).body;
