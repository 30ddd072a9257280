// A feed's text goes only into `textContent`. Only some rows are in the document at a time, since a browser is slow to
// lay out many thousands.

const find = selector => document.querySelector(selector);
const [fields, rows] = readTable("#rows");
const cellText = value => (value === null ? "" : typeof value === "object" ? JSON.stringify(value) : `${value}`);
const columns = [...fields.keys()].filter(column => !rows.length || rows.some(row => row[column] !== null));
const isNumeric = fields.map((_, column) => rows.some(row => typeof row[column] === "number"));
const order = [...rows.keys()];
const collator = new Intl.Collator(undefined, { numeric: true });
const pageSize = 500;
const body = find("tbody");

// Unpacks what PageTable.swift writes into names and rows.
function readTable(id) {
    const table = JSON.parse(find(id).text);
    const cell = ({ values, codes }, row) => {
        const width = codes.length / table.count;
        const digits = [...codes.slice(row * width, (row + 1) * width)].map(digit => digit.charCodeAt(0) - 63);
        return values[width ? digits.reduceRight((code, digit) => code * 64 + digit) : row % values.length];
    };
    return [
        table.columns.map(column => column.name),
        Array.from({ length: table.count }, (_, row) => table.columns.map(column => cell(column, row))),
    ];
}

function showMoreRows() {
    for (const index of order.slice(body.rows.length, body.rows.length + pageSize)) {
        const line = body.insertRow();
        line.dataset.row = index;
        for (const column of columns) {
            const cell = line.insertCell();
            cell.textContent = cellText(rows[index][column]);
            cell.classList.toggle("number", isNumeric[column]);
        }
    }
    find("#count").textContent = `${body.rows.length} of ${rows.length} rows`;
    find("#more").hidden = body.rows.length === rows.length;
}

function sortBy(column, header) {
    const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of header.parentNode.children) other.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    order.sort((first, second) => {
        const [a, b] = [rows[first][column], rows[second][column]];
        if (a === null || b === null) return (a === null) - (b === null);
        const areNumbers = typeof a === "number" && typeof b === "number";
        return sign * (areNumbers ? a - b : collator.compare(cellText(a), cellText(b)));
    });
    body.replaceChildren();
    showMoreRows();
}

const headers = find("thead").insertRow();
for (const column of columns) {
    const header = headers.appendChild(document.createElement("th"));
    header.appendChild(document.createElement("button")).textContent = fields[column];
    header.classList.toggle("number", isNumeric[column]);
    header.onclick = () => sortBy(column, header);
}
find("#more").onclick = showMoreRows;
showMoreRows();
