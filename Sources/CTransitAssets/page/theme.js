// Light or dark: as the address says, or else as the device prefers.
import { currentAddress } from "./address.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

export function applyTheme() {
    const theme = currentAddress().options.get("theme");
    const isDark = theme === "dark" || (theme !== "light" && prefersDark.matches);
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
}

prefersDark.addEventListener("change", applyTheme);
