// A board that fills the screen, to be read across a room.
import { address, amend, pick } from "./address.js";
import { feeds } from "./api.js";
import { walkField } from "./board.js";
import { departureList, loadBoard, plainTitle, walkMinutes } from "./departures.js";
import { heading, html, icon, iconButton, setTitle, update } from "./dom.js";
import { alertsByHeading, freshness, isStale, noDepartures, pending, warning, withAlerts } from "./notices.js";
import { applyTheme } from "./theme.js";
import { clockText, localTime, now } from "./time.js";
import { watch } from "./watch.js";

const mostRows = 20;
const smallestSqueeze = 0.7;
const secondsPerAlert = 10;
const secondsOfControls = 6;

/**
 * @param {URLSearchParams} options
 * @param {AbortSignal} signal
 */
export function wallView(options, signal) {
    const title = heading(plainTitle(options));
    const [clock, results, footer] = [html("p", { class: "time" }), html("div", { class: "rows" }), html("footer")];
    const wall = html("div", { class: "wall" }, html("header", {}, title, clock), results, footer);

    /** @param {AbortSignal} signal */
    async function load(signal) {
        const board = await loadBoard(options, mostRows, signal).then(withAlerts);
        const all = await feeds();
        return { ...board, zone: (all.find(feed => feed.feed === board.rows[0]?.feed) ?? all[0])?.timezone };
    }

    const { refresh, redraw } = watch(signal, load, state => {
        const usual = innerHeight > innerWidth ? 8 : innerHeight < 480 ? 4 : 5;
        const count = Math.min(mostRows, Math.max(1, Math.round(Number(options.get("rows"))) || usual));
        wall.style.setProperty("--rows", String(count));
        const board = state.value;
        if (!board) {
            for (const part of [clock, footer]) update(part);
            return update(results, pending(state));
        }
        update(title, board.title);
        setTitle(board.title);
        update(clock, clockText(localTime(now(), board.rows[0]?.departs_at, board.zone)));

        update(results, departureList(board, options, count) || noDepartures(state));
        fitDestinations(results);
        results.classList.toggle("stale", isStale(state));
        const alerts = [...alertsByHeading(board.alerts).keys()];
        const minutes = walkMinutes(options);
        update(
            footer,
            freshness(state),
            alerts.length > 0 && warning(alerts[Math.floor(now() / secondsPerAlert) % alerts.length]),
            minutes > 0 && html("p", { class: "walk" }, icon("walk"), `${minutes} min to the stop`),
        );
    });
    addEventListener("resize", redraw, { signal });
    keepAwake(signal);
    return [wall, controls(options, refresh, signal)];
}

/**
 * Smaller letters say more than a name that is cut off, up to a point.
 * @param {HTMLElement} rows
 */
function fitDestinations(rows) {
    rows.style.removeProperty("--squeeze");
    const shares = [...rows.querySelectorAll(".destination")].map(name => name.clientWidth / (name.scrollWidth || 1));
    const share = Math.min(1, ...shares);
    if (share < 1) rows.style.setProperty("--squeeze", String(Math.max(smallestSqueeze, share - 0.01)));
}

/** @param {AbortSignal} signal */
function keepAwake(signal) {
    // A browser lets go of the lock when the page is hidden, and may refuse it, as when the battery is low.
    const lock = () =>
        navigator.wakeLock?.request().then(
            held => signal.addEventListener("abort", () => held.release()),
            () => {},
        );
    document.addEventListener("visibilitychange", lock, { signal });
    lock();
}

/**
 * They show for a while after a touch or a key.
 * @param {URLSearchParams} options
 * @param {() => void} refresh
 * @param {AbortSignal} signal
 */
function controls(options, refresh, signal) {
    /** @param {import("./address.js").Options} changes */
    function change(changes) {
        amend(options, changes);
        applyTheme();
        refresh();
    }
    const themes = Object.entries({ "": "Automatic", light: "Light", dark: "Dark" }).map(([value, name]) =>
        html("option", { value, selected: value === options.get("theme") }, name),
    );
    const theme = html("select", { onchange: event => change({ theme: event.target.value }) }, themes);
    const leaveFullScreen = () => document.fullscreenElement && document.exitFullscreen();
    const toggleFullScreen = () => leaveFullScreen() || document.documentElement.requestFullscreen();
    const close = () => {
        location.hash = address("board", { ...pick(options), theme: null });
    };
    const bar = html(
        "div",
        { class: "card controls", role: "group", "aria-label": "Settings" },
        walkField(options, change),
        html("label", { class: "field" }, "Colours", theme),
        document.fullscreenEnabled && iconButton("expand", "Hide or show the browser", toggleFullScreen),
        iconButton("close", "Back to the board", close),
    );
    let timer = 0;
    function wake() {
        bar.classList.remove("resting");
        clearTimeout(timer);
        timer = setTimeout(() => bar.classList.add("resting"), secondsOfControls * 1000);
    }
    for (const event of ["click", "mousemove", "keydown"]) addEventListener(event, wake, { signal });
    signal.addEventListener("abort", leaveFullScreen);
    wake();
    return bar;
}
