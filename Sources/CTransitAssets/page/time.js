// Times, on the clocks of the stop and never in the browser's zone. An "at" is the API's ISO 8601 with its offset.

/** @param {Intl.DateTimeFormatOptions} options */
const format = options => new Intl.DateTimeFormat(undefined, { ...options, timeZone: "UTC" });
const clockFormat = format({ timeStyle: "short" });
const weekdayFormat = format({ weekday: "short" });
const dateFormat = format({ weekday: "short", day: "numeric", month: "short" });
const day = 86400;
let serverAhead = 0;

/** @param {number} unixTime The server's. A tablet on a wall may have had no true time for years. */
export function setClock(unixTime) {
    const ahead = unixTime - Date.now() / 1000;
    // The server gives whole seconds. To follow each of them would make a countdown jump back.
    if (Math.abs(ahead - serverAhead) > 2) serverAhead = ahead;
}

export const now = () => Date.now() / 1000 + serverAhead;

/** @param {string} at */
export const unixTime = at => Date.parse(at) / 1000;

/** @param {string} at What its clocks show, as a date to be read in UTC. */
const onClocks = at => new Date(`${at.slice(0, 19)}Z`);

/** @param {string} at */
export const clockText = at => clockFormat.format(onClocks(at));

/**
 * @param {number} time
 * @param {string} zone
 */
function inZone(time, zone) {
    try {
        // Swedes write dates as ISO 8601 does.
        return new Date(time * 1000).toLocaleString("sv", { timeZone: zone }).replace(" ", "T");
    } catch {
        // An old browser lacks the names of new zones.
        return undefined;
    }
}

/**
 * A Unix time on the same clocks as a sample, without an offset. The feed's zone knows of a change of the clocks between
 * the two, but a stop may have a zone of its own.
 * @param {number} time
 * @param {string} [sample]
 * @param {string} [zone]
 */
export function localTime(time, sample, zone) {
    const sharesZone = zone && (!sample || sample.slice(0, 19) === inZone(unixTime(sample), zone));
    const offset = sample ? onClocks(sample).getTime() - Date.parse(sample) : 0;
    return (sharesZone && inZone(time, zone)) || new Date(time * 1000 + offset).toISOString().slice(0, 19);
}

/**
 * Empty for today, and a weekday within the week after it.
 * @param {string} at
 */
export function dayText(at) {
    const days = (unixTime(at.slice(0, 10)) - unixTime(localTime(now(), at).slice(0, 10))) / day;
    return days === 0 ? "" : (days > 0 && days < 7 ? weekdayFormat : dateFormat).format(onClocks(at));
}

/** @param {number} seconds */
export function durationText(seconds) {
    const minutes = Math.max(1, Math.round(seconds / 60));
    return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`.replace(" 0 min", "");
}
