// The planner: its form, its list of journeys, and the chosen one on a map and step by step.
import { amend, pick } from "./address.js";
import { ask, feeds } from "./api.js";
import { announce, classes, heading, html, iconButton, setTitle, update } from "./dom.js";
import { finder } from "./finder.js";
import { itinerary, journeySummary } from "./itinerary.js";
import { countText } from "./labels.js";
import { journeyMap, linesOf } from "./map.js";
import { alertList, freshness, isStale, nothing, pending, sentence, withAlerts } from "./notices.js";
import { here, resolve } from "./places.js";
import { localTime, now, unixTime } from "./time.js";
import { watch } from "./watch.js";

/** @import { Options } from "./address.js" */
/** @import { Journey } from "./rows.js" */

const journeysAtATime = 3;
const mostJourneys = 30;
/** In seconds: how far the page's clock may lag the server's. */
const clockSlack = 5;
const timings = { "": "Leave now", at: "Leave at", "arrive-by": "Arrive by", last: "Last tonight" };

/**
 * @param {URLSearchParams} options
 * @param {"from" | "to"} end
 */
function nameOf(options, end) {
    return options.get(`${end}-name`) ?? (options.get(end) === here.reference ? here.name : options.get(end));
}

/** @param {Journey} journey What stays the same when a prediction moves its times. */
function keyOf(journey) {
    const rides = journey.legs.filter(leg => leg.trip_id);
    return rides.map(leg => `${leg.trip_id} ${unixTime(leg.departs_at) - (leg.departure_delay_seconds ?? 0)}`).join();
}

/**
 * @param {URLSearchParams} options
 * @param {AbortSignal} signal
 */
export function planView(options, signal) {
    const results = html("div", { class: "results" });
    let search = new AbortController();
    signal.addEventListener("abort", () => search.abort());

    function start() {
        search.abort();
        search = new AbortController();
        const isComplete = options.has("from") && options.has("to");
        setTitle(isComplete ? `${nameOf(options, "from")} to ${nameOf(options, "to")}` : "Plan");
        results.replaceChildren(...(isComplete ? journeyList(options, search.signal) : []));
    }

    const form = planForm(options, changes => {
        history.replaceState(null, "");
        amend(options, changes);
        start();
    });
    const view = html("div", { class: "planner" }, html("div", {}, heading("Plan a journey"), form), results);
    start();
    return [view];
}

/**
 * @param {URLSearchParams} options
 * @param {(changes: Options) => void} change
 */
function planForm(options, change) {
    /**
     * @param {"from" | "to"} end
     * @param {string} label
     */
    const field = (end, label) =>
        finder({
            label,
            isPartOfForm: true,
            text: nameOf(options, end),
            onChoice(place) {
                change({ [end]: place?.reference, [`${end}-name`]: place !== here && place?.name });
                if (place && document.activeElement === from.input && !options.has("to")) to.input.focus();
            },
        });
    const [from, to] = [field("from", "From"), field("to", "To")];
    const swap = iconButton("swap", "Swap start and destination", () => {
        const ends = pick(options, ["from", "to", "from-name", "to-name"]);
        change({ from: ends.to, to: ends.from, "from-name": ends["to-name"], "to-name": ends["from-name"] });
        from.setText(nameOf(options, "from"));
        to.setText(nameOf(options, "to"));
    });

    const choices = Object.entries(timings).map(([value, name]) =>
        html("option", { value, selected: options.has(value) }, name),
    );
    const timing = html("select", { "aria-label": "When", onchange: changeTime }, choices);
    const typedTime = options.get("at") ?? options.get("arrive-by");
    const time = html("input", {
        type: "datetime-local",
        "aria-label": "Date and time",
        value: typedTime,
        onchange: changeTime,
    });
    time.hidden = typedTime === null;
    async function changeTime() {
        time.hidden = timing.value !== "at" && timing.value !== "arrive-by";
        if (!time.hidden && !time.value) {
            const [feed] = await feeds().catch(() => []);
            const ahead = timing.value === "arrive-by" ? 3600 : 0;
            time.value = localTime(now() + ahead, undefined, feed?.timezone).slice(0, 16);
        }
        const chosen = timing.value ? { [timing.value]: time.hidden || time.value } : {};
        change({ at: null, "arrive-by": null, last: null, ...chosen });
    }
    const stepFree = html("input", {
        type: "checkbox",
        checked: options.has("wheelchair"),
        onchange: event => change({ wheelchair: event.target.checked }),
    });
    return [
        html("div", { class: "ends" }, from.element, to.element, swap),
        html("div", { class: "timing" }, timing, time, html("label", { class: "field" }, stepFree, "Step-free")),
    ];
}

/**
 * @param {URLSearchParams} options
 * @param {number} count
 * @param {AbortSignal} signal
 */
async function loadJourneys(options, count, signal) {
    const [from, to] = await Promise.all([resolve(options.get("from")), resolve(options.get("to"))]);
    const passedOn = pick(options, [
        "at",
        "arrive-by",
        "last",
        "wheelchair",
        "via",
        "mode",
        "max-walk",
        "walk-speed",
        "language",
    ]);
    const answer = await ask("plan", { ...passedOn, from, to, next: count, stops: true, format: "geojson" }, signal);
    /** @type {Journey[]} */
    const journeys = answer.body.features.map((/** @type {any} */ feature) => ({
        ...feature.properties,
        lines: linesOf(feature),
    }));
    return withAlerts({ ...answer, journeys, hasMore: journeys.length >= count && count < mostJourneys });
}

/**
 * The journeys to list, and the one to show. A rider's pick is kept in the history's state, so that it is still there
 * on the way back from one of its trips.
 * @param {Journey[]} found
 */
function shortlist(found) {
    /** @type {Journey | undefined} */
    const picked = history.state?.picked;
    const current = picked && found.find(journey => keyOf(journey) === keyOf(picked));
    // The planner forgets a journey when it sets out, but its rider still needs the steps.
    const hasBegun = picked && unixTime(picked.departs_at) < now() + clockSlack && now() < unixTime(picked.arrives_at);
    if (picked && !current && hasBegun) return { journeys: [picked, ...found], chosen: picked, isUnderWay: true };
    if (picked) remember({ picked: current });
    return { journeys: found, chosen: current ?? found[0], isUnderWay: false };
}

/** @param {{picked?: Journey, count?: number}} changes */
const remember = changes => history.replaceState({ ...history.state, ...changes }, "");

/**
 * @param {URLSearchParams} options
 * @param {AbortSignal} signal
 */
function journeyList(options, signal) {
    const [list, steps, map] = [html("div"), html("div"), journeyMap(signal)];
    const ends = { from: nameOf(options, "from") ?? "", to: nameOf(options, "to") ?? "" };
    const count = () => history.state?.count ?? journeysAtATime;
    let isAnnounced = false;

    /** @param {Node} reason */
    function showNoJourney(reason) {
        update(list, reason);
        update(steps);
        map.element.hidden = true;
    }

    /**
     * @param {Journey} journey
     * @param {boolean} isChosen
     */
    function item(journey, isChosen) {
        const onclick = () => {
            remember({ picked: journey });
            redraw();
            map.element.scrollIntoView({ block: "nearest" });
        };
        const button = html(
            "button",
            { class: "journey", "aria-pressed": String(isChosen), onclick },
            journeySummary(journey),
        );
        return html("li", { "data-key": keyOf(journey) }, button);
    }

    function showMore() {
        remember({ count: count() + journeysAtATime });
        refresh();
    }

    const load = (/** @type {AbortSignal} */ signal) => loadJourneys(options, count(), signal);
    const { refresh, redraw } = watch(signal, load, state => {
        if (!state.value) return showNoJourney(pending(state));
        const { alerts, hints, body, hasMore } = state.value;
        const { journeys, chosen, isUnderWay } = shortlist(state.value.journeys);
        if (!isAnnounced) announce(countText(journeys.length, "journey"));
        isAnnounced = true;
        if (!chosen) return showNoJourney(nothing("No journey was found.", hints));
        const items = journeys.map(journey => item(journey, journey === chosen));
        update(
            list,
            freshness(state),
            alertList(alerts),
            hints.map(hint => html("p", { class: "details" }, sentence(hint))),
            html("ol", { class: classes("card", isStale(state) && "stale"), "aria-label": "Journeys" }, items),
            hasMore && html("button", { class: "button wide", onclick: showMore }, "More journeys"),
        );
        const look = { class: classes("card", (isUnderWay || isStale(state)) && "stale"), "data-key": keyOf(chosen) };
        update(
            steps,
            isUnderWay && nothing("This journey has begun.", ["Press a ride to see its current times"]),
            html("section", { ...look, "aria-label": "Steps" }, itinerary(chosen, ends)),
        );
        map.show(chosen, ends, body.attribution);
    });
    return [list, map.element, steps];
}
