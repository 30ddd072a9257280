// The planner: its form, its list of journeys, and the chosen one on a map and step by step.
import { amend, pick } from "./address.js";
import { ask, feeds } from "./api.js";
import { announce, heading, html, iconButton, setTitle, update } from "./dom.js";
import { finder } from "./finder.js";
import { itinerary, journeySummary } from "./itinerary.js";
import { countText } from "./labels.js";
import { journeyMap } from "./map.js";
import { alertList, freshness, isStale, loadAlerts, nothing, pending, sentence } from "./notices.js";
import { here, resolve } from "./places.js";
import { localTime, now, unixTime } from "./time.js";
import { watch } from "./watch.js";

/** @import { Options } from "./address.js" */
/** @import { Journey } from "./rows.js" */

const journeysAtATime = 3;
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
        lines: feature.geometry?.coordinates ?? [],
    }));
    const alerts = await Promise.all(journeys.map(journey => loadJourneyAlerts(journey, answer, signal)));
    return { ...answer, journeys, alerts };
}

/**
 * @param {Journey} journey
 * @param {import("./api.js").Remarks} remarks
 * @param {AbortSignal} signal
 */
function loadJourneyAlerts(journey, remarks, signal) {
    const rides = journey.legs.filter(leg => leg.trip_id);
    const subject = {
        route: rides.map(leg => `${leg.feed}:${leg.route_id}`),
        stop: rides.flatMap(leg => [`${leg.feed}:${leg.from_stop_id}`, `${leg.feed}:${leg.to_stop_id}`]),
        at: `@${unixTime(journey.departs_at)}`,
        within: `${journey.duration_seconds}s`,
    };
    return rides.length > 0 ? loadAlerts(remarks, subject, signal) : [];
}

/**
 * The chosen journey is kept in the history's state, so that it is still there on the way back from one of its trips.
 * @param {URLSearchParams} options
 * @param {AbortSignal} signal
 */
function journeyList(options, signal) {
    const [list, steps, map] = [html("div"), html("div"), journeyMap(signal)];
    const ends = { from: nameOf(options, "from") ?? "", to: nameOf(options, "to") ?? "" };
    let count = journeysAtATime;
    let isAnnounced = false;

    /** @param {Node} reason */
    function showNoJourney(reason) {
        update(list, reason);
        update(steps);
        map.element.hidden = true;
    }

    /** @param {import("./watch.js").Watched<Awaited<ReturnType<typeof loadJourneys>>>} state */
    function draw(state) {
        if (!state.value) return showNoJourney(pending(state));
        const { alerts, hints, body } = state.value;
        /** @type {Journey | undefined} */
        const picked = history.state?.journey;
        const current = picked && state.value.journeys.find(journey => keyOf(journey) === keyOf(picked));
        // The planner forgets a journey when it sets out, but its rider still needs the steps.
        const isUnderWay =
            picked && !current && unixTime(picked.departs_at) < now() && now() < unixTime(picked.arrives_at);
        const journeys = isUnderWay ? [picked, ...state.value.journeys] : state.value.journeys;
        const chosen = current ?? journeys[0];
        if (current) history.replaceState({ journey: current }, "");

        if (!isAnnounced) announce(chosen ? countText(journeys.length, "journey") : "No journey");
        isAnnounced = true;
        if (!chosen) return showNoJourney(nothing("No journey was found.", hints));
        const items = journeys.map(journey => {
            const onclick = () => {
                history.replaceState({ journey }, "");
                draw(state);
                map.element.scrollIntoView({ block: "nearest" });
            };
            const button = html(
                "button",
                { class: "journey", "aria-pressed": String(journey === chosen), onclick },
                journeySummary(journey),
            );
            return html("li", { "data-key": keyOf(journey) }, button);
        });
        const staleness = isStale(state) ? " stale" : "";
        update(
            list,
            freshness(state),
            hints.map(hint => html("p", { class: "details" }, sentence(hint))),
            html("ol", { class: `card${staleness}`, "aria-label": "Journeys" }, items),
            state.value.journeys.length >= count &&
                html("button", { class: "button wide", onclick: showMore }, "More journeys"),
        );
        update(
            steps,
            isUnderWay &&
                nothing("This journey has begun.", ["Its times are no longer updated. Press a ride to follow it"]),
            alertList(alerts[state.value.journeys.indexOf(chosen)] ?? []),
            html(
                "section",
                { class: `card${isUnderWay ? " stale" : staleness}`, "aria-label": "Steps", "data-key": keyOf(chosen) },
                itinerary(chosen, ends),
            ),
        );
        map.show(chosen, ends, body.attribution);
    }

    const showMore = () => {
        count += journeysAtATime;
        refresh();
    };
    const { refresh } = watch(signal, signal => loadJourneys(options, count, signal), draw);
    return [list, map.element, steps];
}
