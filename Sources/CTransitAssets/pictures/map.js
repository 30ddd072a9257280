// Pans and zooms the map, and ties it to the table. It follows table.js in one script, and uses its names.
const [svg, map, world, tip] = ["svg", "#map", "#world", "#tip"].map(find);
const [companionFields, companions] = readTable("#companions");
const frame = find("#frame").getBBox();
const middle = { x: frame.x + frame.width / 2, y: frame.y + frame.height / 2 };
const highlight = world.insertBefore(document.createElementNS(svg.namespaceURI, "g"), find("#labels"));
highlight.id = "highlight";
const view = { x: 0, y: 0, zoom: 1 };
const pointers = new Map();
const placeOf = event => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
const marksOf = line => (line ? [...world.querySelectorAll(`[data-row="${line.dataset.row}"]`)] : []);

function draw() {
    world.setAttribute("transform", `translate(${view.x} ${view.y}) scale(${view.zoom})`);
    world.style.setProperty("--shrink", Math.min(2, view.zoom ** 0.25) / view.zoom);
    for (const labels of world.querySelectorAll(".labels")) labels.style.setProperty("--shrink", 1 / view.zoom);
    const metersPerPixel = find("#scale").dataset.metersPerPixel / view.zoom;
    const power = 10 ** Math.floor(Math.log10(140 * metersPerPixel));
    const meters = [5, 2, 1].map(digit => digit * power).find(length => length <= 140 * metersPerPixel);
    find("#scale path").setAttribute("d", `M0 -7V0H${meters / metersPerPixel}V-7`);
    find("#scale text").setAttribute("x", meters / metersPerPixel + 8);
    find("#scale text").textContent = meters < 1000 ? `${meters} m` : `${meters / 1000} km`;
}

// Zooms by a factor, and brings what was at `from` to `to`.
function move(factor, from, to = from) {
    const zoom = Math.min(256, Math.max(0.5, view.zoom * factor));
    view.x = to.x - ((from.x - view.x) * zoom) / view.zoom;
    view.y = to.y - ((from.y - view.y) * zoom) / view.zoom;
    view.zoom = zoom;
    draw();
}

function outline(marks) {
    highlight.replaceChildren(...marks.map(mark => mark.cloneNode()));
    for (const copy of highlight.children) copy.removeAttribute("data-row");
}

function describe(event) {
    const { row, companion } = event.target.dataset;
    const [names, values] = row ? [fields, rows[row]] : [companionFields, companions[companion] ?? []];
    const pairs = values.map((value, column) => [names[column], value]);
    tip.hidden = !pairs.length;
    outline(pairs.length ? [event.target] : []);
    tip.textContent = pairs
        .filter(([, value]) => value !== null)
        .map(([name, value]) => `${name}: ${cellText(value).slice(0, 120)}`)
        .join("\n");
    const fits = event.clientX + tip.offsetWidth + 30 < innerWidth;
    tip.style.left = `${Math.max(0, event.clientX + (fits ? 14 : -14 - tip.offsetWidth))}px`;
    tip.style.top = `${Math.max(0, Math.min(event.clientY + 14, innerHeight - tip.offsetHeight))}px`;
}

map.onpointerdown = event => {
    pointers.set(event.pointerId, placeOf(event));
    describe(event);
};
map.onpointermove = event => pointers.size || describe(event);
map.onpointerleave = event => {
    if (event.pointerType === "touch") return;
    tip.hidden = true;
    outline([]);
};
window.onpointerup = window.onpointercancel = event => pointers.delete(event.pointerId);
window.onpointermove = event => {
    if (!pointers.has(event.pointerId)) return;
    const [from, to] = [pointers.get(event.pointerId), placeOf(event)];
    const other = [...pointers.values()].find(place => place !== from);
    const gap = place => Math.hypot(place.x - other.x, place.y - other.y) || 1;
    pointers.set(event.pointerId, to);
    tip.hidden = true;
    if (other) move(gap(to) / gap(from), other);
    else move(1, from, to);
};
map.addEventListener(
    "wheel",
    event => {
        event.preventDefault();
        move(2 ** (-event.deltaY / (event.deltaMode ? 6 : 240)), placeOf(event));
    },
    { passive: false },
);
find("#zoom-in").onclick = () => move(2, middle);
find("#zoom-out").onclick = () => move(0.5, middle);
find("#reset").onclick = () => move(1 / view.zoom, view, { x: 0, y: 0 });

body.onpointerover = event => outline(marksOf(event.target.closest("tr")));
body.onclick = event => {
    const box = marksOf(event.target.closest("tr"))[0]?.getBBox();
    if (!box) return;
    const zoom = Math.min(12, (0.8 * frame.width) / box.width, (0.8 * frame.height) / box.height);
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    move(zoom / view.zoom, { x: view.x + x * view.zoom, y: view.y + y * view.zoom }, middle);
    svg.scrollIntoView({ block: "nearest" });
};
