// One vehicle's stops.
import { address } from "./address.js";
import { ask } from "./api.js";
import { classes, dotted, heading, html, setTitle, unseen, update } from "./dom.js";
import { badge, bookingText, countText, platformText, routeColors, statusLabel, willNotCome } from "./labels.js";
import { alertList, freshness, isStale, nothing, pending, withAlerts } from "./notices.js";
import { clockText, dayText, now, unixTime } from "./time.js";
import { watch } from "./watch.js";

/** @import { Options } from "./address.js" */
/** @import { TripStop } from "./rows.js" */

/** More stops than this before the rider's own are folded away. */
const mostEarlierStops = 3;

/** @param {TripStop} row */
const isPast = row => unixTime(row.expected_at ?? row.departs_at) < now();

/** @param {TripStop[]} rows */
function earlierText(rows) {
    const passed = rows.filter(isPast).length;
    return `${countText(rows.length, "earlier stop")}${passed > 0 ? `, ${passed} passed` : ""}`;
}

/**
 * @param {URLSearchParams} options
 * @param {AbortSignal} signal
 */
export function tripView(options, signal) {
    const [title, results] = [heading("Trip"), html("div")];
    const run = runLoader(options);
    const load = (/** @type {AbortSignal} */ signal) => run(signal).then(withAlerts);
    let showsAll = false;

    const showAll = () => {
        showsAll = true;
        redraw();
        results.querySelector("ol")?.querySelector("a")?.focus();
    };
    const { redraw } = watch(signal, load, state => {
        if (!state.value) return update(results, pending(state));
        const { alerts, hints } = state.value;
        /** @type {TripStop[]} */
        const rows = state.value.body;
        if (rows.length === 0) return update(results, nothing("This trip does not run then.", hints));
        const boarding = callOf(rows, options) ?? rows[0];
        update(title, badge(boarding), " ", html("bdi", {}, boarding.destination));
        setTitle(`${boarding.route_name} ${boarding.destination ?? ""}`);
        const earlier = rows.indexOf(boarding);
        const folded = showsAll || earlier <= mostEarlierStops ? 0 : earlier;
        const stops = rows.map((row, index) => stopItem(rows, index, row === boarding)).slice(folded);
        const look = { class: classes("card timeline", isStale(state) && "stale"), ...routeColors(boarding) };
        update(
            results,
            freshness(state),
            alertList(alerts),
            folded > 0 &&
                html("button", { class: "button wide", onclick: showAll }, earlierText(rows.slice(0, folded))),
            html("ol", { ...look, "aria-label": "Stops" }, stops),
        );
    });
    return [title, results];
}

/**
 * The row at which the rider gets on. On a loop, the time tells which of two visits that is.
 * @param {TripStop[]} rows
 * @param {URLSearchParams} options
 * @returns {TripStop | undefined}
 */
function callOf(rows, options) {
    /** @param {TripStop} row */
    const gap = row => Math.abs(unixTime(row.departs_at) - Number(options.get("leaves")));
    return rows.filter(row => row.stop_id === options.get("stop")).sort((a, b) => gap(a) - gap(b))[0];
}

/**
 * A trip runs on many dates, and with frequencies many times a day. The address says when it leaves one stop. The
 * question is narrowed only as far as that needs, since one that names a date other than today gets no live data.
 * @param {URLSearchParams} options
 */
function runLoader(options) {
    /** @type {Options} */
    const question = { trip_id: options.get("id"), feed: options.get("feed") };
    /** @param {TripStop[]} rows */
    const secondsTooEarly = rows =>
        Number(options.get("leaves") ?? NaN) - unixTime(callOf(rows, options)?.departs_at ?? "");

    return async (/** @type {AbortSignal} */ signal) => {
        let answer = await ask("trip", question, signal);
        if (options.has("date") && !question.date && answer.body[0]?.service_date !== options.get("date")) {
            question.date = options.get("date");
            answer = await ask("trip", question, signal);
        }
        const [first] = answer.body;
        const shift = secondsTooEarly(answer.body);
        if (!shift || !first.start_time || first.status === "added" || question["start-time"]) return answer;
        const narrowed = { ...question, date: first.service_date, "start-time": shifted(first.start_time, shift) };
        const exact = await ask("trip", narrowed, signal).catch(failure =>
            failure.isPassing ? Promise.reject(failure) : answer,
        );
        if (secondsTooEarly(exact.body) !== 0) return answer;
        Object.assign(question, narrowed);
        return exact;
    };
}

/**
 * @param {string} time As a feed writes it, which may pass `24:00:00`.
 * @param {number} seconds
 */
function shifted(time, seconds) {
    const total = time.split(":").reduce((sum, part) => sum * 60 + Number(part), 0) + seconds;
    return [total / 3600, (total / 60) % 60, total % 60]
        .map(part => String(Math.floor(part)).padStart(2, "0"))
        .join(":");
}

/**
 * @param {TripStop[]} rows
 * @param {number} index
 * @param {boolean} isBoarding
 */
function stopItem(rows, index, isBoarding) {
    const [row, before] = [rows[index], rows[index - 1]];
    const at = row.expected_at ?? (index === rows.length - 1 ? row.arrives_at : row.departs_at);

    const isEstimate = !row.expected_at && row.timing !== "scheduled";
    const isNewDay = at && at.slice(0, 10) !== (before?.expected_at ?? before?.departs_at)?.slice(0, 10);
    const name = row.stop_name ?? row.stop_id ?? "On demand";
    const href = row.stop_id && address("board", { stop: `${row.feed}:${row.parent_station ?? row.stop_id}`, name });
    const details = dotted(
        (isBoarding || row.status !== "added" || Boolean(row.delay_seconds)) &&
            statusLabel(row.status, row.delay_seconds),
        isNewDay && dayText(at),
        bookingText(row.pickup_type),
        platformText(row.track, row.platform_code),
    );

    return html(
        "li",
        {
            class: classes("halt", isPast(row) && "past", willNotCome(row) && "dropped"),
            "aria-current": isBoarding && "location",
        },
        html("span", { class: "clock" }, at && `${isEstimate ? "~" : ""}${clockText(at)}`),
        html(
            "a",
            { href },
            html("bdi", { class: "destination" }, name),
            isPast(row) && unseen(", passed"),
            " ",
            html("span", { class: "details" }, details),
        ),
    );
}
