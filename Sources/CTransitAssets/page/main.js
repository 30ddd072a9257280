// Shows the view that the address names.
import { currentAddress } from "./address.js";
import { boardView } from "./board.js";
import { find, update } from "./dom.js";
import { nearbyView } from "./nearby.js";
import { planView } from "./plan.js";
import { stopsView } from "./stops.js";
import { applyTheme } from "./theme.js";
import { tripView } from "./trip.js";
import { wallView } from "./wall.js";

/**
 * A view makes its elements from the address's options, and keeps them current until the signal ends it.
 * @type {Map<string, (options: URLSearchParams, signal: AbortSignal) => Node[]>}
 */
const views = new Map([
    ["stops", stopsView],
    ["nearby", nearbyView],
    ["board", boardView],
    ["wall", wallView],
    ["trip", tripView],
    ["plan", planView],
]);
let shown = new AbortController();

function show() {
    shown.abort();
    shown = new AbortController();
    const { view, options } = currentAddress();
    document.body.dataset.view = view;
    for (const link of document.querySelectorAll("nav a")) {
        link.setAttribute("aria-current", link.getAttribute("href") === `#${view || "stops"}` ? "page" : "false");
    }
    applyTheme();
    for (const region of document.querySelectorAll("[role=status]")) update(region);
    find("main").replaceChildren(...(views.get(view) ?? stopsView)(options, shown.signal));
}

addEventListener("hashchange", () => {
    show();
    scrollTo(0, 0);
    // A screen reader then says where it is, and Tab goes on from the top.
    find("h1").focus({ preventScroll: true });
});
show();
