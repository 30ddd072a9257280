// What a view says beside its rows: that it is loading, empty, out of date or has failed, and the agency's alerts.
import { address, currentAddress, pick } from "./address.js";
import { askOnce } from "./api.js";
import { find, html, icon, update } from "./dom.js";
import { countText, placeLabel } from "./labels.js";

import { durationText, now } from "./time.js";

/** @import { Alert } from "./rows.js" */
/** @import { Failure, Remarks } from "./api.js" */
/** @import { Place } from "./places.js" */
/** @import { Watched } from "./watch.js" */

/** An answer older than this has missed several turns, as when a phone wakes up. */
const oldestFreshAnswer = 60;
const liveWarnings = new Map([
    ["old", "Live data is out of date. Times may be wrong."],
    ["none", "No live data. Times are from the timetable."],
    ["partial", "Some live data is missing."],
]);

/** @param {string} text As the command line words it. */
export const sentence = text => text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");

/** @param {string} [text] A screen reader says it when it changes. */
const reportTrouble = text => update(find("#trouble"), text);

/**
 * @param {string} text
 * @param {string[]} [hints] The server's reasons.
 */
export function nothing(text, hints = []) {
    return html("p", { class: "quiet" }, html("strong", {}, text), " ", hints.map(sentence).join(" "));
}

/**
 * What a board says when it has no rows, or has run out of them.
 * @param {Watched<Remarks>} state
 */
export function noDepartures({ value, failure }) {
    return failure ? nothing("No more times are known.") : nothing("Nothing leaves soon.", value?.hints);
}

/** @param {string} text */
export const warning = text => html("p", { class: "notice" }, icon("warning"), html("span", {}, text));

/**
 * Whether predictions may be shown as if they were current.
 * @param {Watched<Remarks>} state
 */
export function isStale({ value, answeredAt = 0, failure }) {
    return Boolean(value && (failure || value.live === "old" || now() - answeredAt > oldestFreshAnswer));
}

/**
 * How far the times that are shown can be trusted.
 * @param {Watched<Remarks>} state
 */
export function freshness({ value, answeredAt = 0, failure }) {
    if (!value) return null;
    const age = now() - answeredAt;
    const problem = failure ? sentence(failure.message) : liveWarnings.get(value.live ?? "");
    // The age is left out, or a screen reader would break in every minute.
    reportTrouble(problem);
    if (failure)
        return warning(`${problem} These times are ${age < 60 ? "from a moment ago" : `${durationText(age)} old`}.`);
    if (age > oldestFreshAnswer) return html("p", { class: "source" }, "Updating…");
    if (problem) return warning(problem);
    return html("p", { class: value.live ? "source live" : "source" }, value.live ? "Live" : "Timetable");
}

/**
 * What stands in for the rows while there is no answer.
 * @param {Watched<unknown>} state
 */
export function pending({ failure, choices = [] }) {
    if (!failure) return html("p", { class: "quiet loading" }, "Loading…");
    const message = sentence(failure.message);
    if (choices.length === 0) {
        reportTrouble(message);
        return warning(failure.isPassing ? `${message} Trying again…` : message);
    }
    const question = `${message} Which do you mean?`;
    reportTrouble(question);
    const links = choices.map(place =>
        html("li", {}, html("a", { class: "place", href: addressWith(place, failure) }, placeLabel(place))),
    );
    return html("section", { class: "choices" }, html("h2", {}, question), html("ul", { class: "card" }, links));
}

/**
 * This view's address, with a choice in place of the name that a failure quotes.
 * @param {Place} place
 * @param {Failure} failure
 */
function addressWith(place, failure) {
    const { view, options } = currentAddress();
    const names = ["stop", "near", "from", "to", "via"].filter(name => options.has(name));
    const name = names.find(name => failure.message.includes(`"${options.get(name)}"`)) ?? names[0];
    const changes =
        name === "stop" || name === "near"
            ? { stop: null, [place.kind === "stop" ? name : "near"]: place.reference, name: place.name }
            : { [name]: place.reference, [`${name}-name`]: place.name };
    return address(view, { ...pick(options), ...changes });
}

/**
 * Adds the alerts that an answer names. Its rows matter more, so a failure gives none.
 * @template {{alertIDs: string[]}} Answer
 * @param {Answer} answer
 * @returns {Promise<Answer & {alerts: Alert[]}>}
 */
export async function withAlerts(answer) {
    const ids = answer.alertIDs;
    if (ids.length === 0) return { ...answer, alerts: [] };
    const options = { within: "24h", language: navigator.language };
    const { body } = await askOnce("alerts", options, ids.join()).catch(() => ({ body: [] }));
    return { ...answer, alerts: body.filter((/** @type {Alert} */ alert) => ids.includes(alert.alert_id)) };
}

/**
 * Agencies send one alert for each route, under the same heading.
 * @param {Alert[]} alerts
 */
export function alertsByHeading(alerts) {
    /** @type {Map<string, Alert[]>} */
    const groups = new Map();
    for (const alert of alerts) {
        const title =
            alert.header_text || alert.description_text || sentence(alert.effect?.replaceAll("_", " ") ?? "alert");
        groups.set(title, [...(groups.get(title) ?? []), alert]);
    }
    return groups;
}

/** @param {Alert[]} alerts Many are folded into one line, lest they push the rows off the screen. */
export function alertList(alerts) {
    const items = [...alertsByHeading(alerts)].map(([title, group]) => {
        const texts = new Set(group.map(alert => alert.description_text).filter(text => text && text !== title));
        const href = group.find(alert => /^https?:\/\//i.test(alert.url ?? ""))?.url;
        if (texts.size === 0 && !href) return warning(title);
        return html(
            "details",
            { class: "notice", "data-key": title, lang: group[0].language },
            html("summary", {}, icon("warning"), html("span", {}, title)),
            [...texts].map(text => html("p", { dir: "auto" }, text)),
            // The page's own address may hold a token.
            href && html("p", {}, html("a", { href, rel: "noreferrer", lang: "en" }, "More from the agency")),
        );
    });
    if (items.length <= 2) return items;
    const summary = html("summary", {}, icon("warning"), html("span", {}, countText(items.length, "alert")));
    return html("details", { class: "notice" }, summary, items);
}
